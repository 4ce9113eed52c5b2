"""Our tilesets. The PNG and TSX files are generated: edit the sources here and run `maps.tilesets.build`."""
