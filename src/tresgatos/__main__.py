from tresgatos.cli.main import main

# Worker processes import this module again where there is no fork.
if __name__ == "__main__":
    main()
