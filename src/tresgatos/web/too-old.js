/** A sentence for a browser that can't run the page. This file keeps to the JavaScript of 2009. */
(function () {
  var screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
  var script = /** @type {HTMLScriptElement} */ (document.querySelector("script"));
  var locales = script.src.replace(/web\/too-old\.js$/, "locales/");

  /**
   * @param {string} name
   * @param {(texts: Record<string, string>) => void} loaded
   */
  function load(name, loaded) {
    var request = new XMLHttpRequest();
    request.onload = function () {
      loaded(JSON.parse(request.responseText));
    };
    request.open("GET", locales + name + ".json");
    request.send();
  }

  function explain() {
    screen.className = "too-old";
    load("index", function (languages) {
      var asked = /[?&]lang=(\w+)/.exec(location.search);
      var wishes = [asked ? asked[1] : ""].concat(navigator.languages || navigator.language, "en");
      var code = wishes
        .map(function (wish) {
          return wish.toLowerCase().replace(/[-_].*/, "");
        })
        .filter(function (each) {
          return languages.hasOwnProperty(each);
        })[0];
      load(code, function (texts) {
        document.documentElement.lang = code;
        screen.textContent = texts["web.too-old"];
      });
    });
  }

  // Every card needs `aspect-ratio`, which came with Safari 15 and Chrome 88.
  if (!window.CSS || !CSS.supports("aspect-ratio", "1")) explain();
  // A browser that has it may still be unable to read the page's modules.
  addEventListener("error", function (event) {
    var ours = event.filename.indexOf(locales.replace(/locales\/$/, "")) === 0;
    if (ours && event.error instanceof SyntaxError && !screen.firstChild) explain();
  });
})();
