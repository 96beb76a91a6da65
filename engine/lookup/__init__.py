"""Words as people type them: inflected, or without their accents."""
