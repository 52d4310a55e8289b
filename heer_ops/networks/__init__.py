"""What every pretrained network needs: its files, its number format and some quiet."""
