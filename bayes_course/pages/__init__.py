"""What every HTML page is made with: templates, Markdown and mathematics."""
