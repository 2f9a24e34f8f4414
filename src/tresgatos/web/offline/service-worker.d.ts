declare const FILES: Record<string, string>;
