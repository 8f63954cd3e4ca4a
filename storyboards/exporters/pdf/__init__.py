"""PDF files, through fpdf2: the storyboard and the comic book."""
