"""What layouts and steps make the outdoors from: noise, land, paths and patches."""
