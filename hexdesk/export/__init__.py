"""Exports: images, PDFs, gazetteers, handouts and hex keys. They use the same painters as the screen."""
