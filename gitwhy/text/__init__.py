"""Plain text: decoding, words, sentences, and what a file name tells."""
