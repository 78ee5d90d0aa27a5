"""Images, PDFs, gazetteers and hex keys, made by the painters that draw the screen."""
