"""An app that stands for a later release: it has one more migration than any backup."""
