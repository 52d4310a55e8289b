"""What an analyst does with the published relations: look into them, and decide on them."""
