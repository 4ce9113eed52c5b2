"""Our tilesets. The PNG and TSX files are generated, by the commands in `docs/maps.md`."""
