"""Finding entities, nested ones too, by scoring spans. It knows no subject."""
