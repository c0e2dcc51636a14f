"""Named pilots, who earn from their battles and train with what they have earned."""
