"""What happens next. A front end tells a controller what the player did, and shows its answer."""
