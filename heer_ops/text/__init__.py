"""Plain text from news: cleaning and sentence splitting."""
