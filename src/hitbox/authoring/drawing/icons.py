"""Lists the icons that an instruction may name. Each has a plain name, and no two look alike."""

TOOLS = {
    "airplane": "airplane",
    "bar chart": "chart_bar",
    "bell": "bell_outline",
    "book": "book_open_variant",
    "bookmark": "bookmark_outline",
    "briefcase": "briefcase_outline",
    "bug": "bug_outline",
    "calculator": "calculator",
    "calendar": "calendar_month_outline",
    "camera": "camera_outline",
    "car": "car",
    "chain link": "link_variant",
    "clipboard": "clipboard_text_outline",
    "clock": "clock_outline",
    "cloud": "cloud_outline",
    "crop": "crop",
    "database": "database_outline",
    "envelope": "email_outline",
    "eraser": "eraser",
    "eye": "eye_outline",
    "flask": "flask_outline",
    "floppy disk": "content_save_outline",
    "funnel": "filter_outline",
    "gear": "cog_outline",
    "gift": "gift_outline",
    "globe": "web",
    "hammer": "hammer",
    "headphones": "headphones",
    "hourglass": "timer_sand",
    "house": "home_outline",
    "key": "key_variant",
    "keyboard": "keyboard_outline",
    "light bulb": "lightbulb_outline",
    "lightning bolt": "lightning_bolt",
    "magnet": "magnet",
    "magnifying glass": "magnify",
    "microphone": "microphone_outline",
    "music note": "music_note",
    "padlock": "lock_outline",
    "paintbrush": "brush",
    "palette": "palette_outline",
    "paperclip": "paperclip",
    "person": "account_outline",
    "pie chart": "chart_pie",
    "printer": "printer_outline",
    "puzzle piece": "puzzle_outline",
    "question mark": "help_circle_outline",
    "rocket": "rocket_launch_outline",
    "ruler": "ruler",
    "scissors": "content_cut",
    "shield": "shield_outline",
    "shopping cart": "cart_outline",
    "smiley": "emoticon_happy_outline",
    "speaker": "volume_high",
    "speech bubble": "message_outline",
    "tag": "tag_outline",
    "telephone": "phone_outline",
    "thumbs-up": "thumb_up_outline",
    "trophy": "trophy_outline",
    "wrench": "wrench_outline",
}

# Kept off the toolbars, since each is drawn several times as the button that a pair asks for.
ACTIONS = {
    "download": "download",
    "flag": "flag_outline",
    "heart": "heart_outline",
    "pencil": "pencil_outline",
    "plus": "plus",
    "pushpin": "pin_outline",
    "refresh": "refresh",
    "share": "share_variant_outline",
    "star": "star_outline",
    "trash can": "trash_can_outline",
}

# Never on a generated screen, and like nothing that is: the icon ablation draws these instead.
_STAND_INS = """
anchor atom balloon barn baseball_bat beehive_outline bird bone bottle_wine_outline
bowling bread_slice_outline butterfly_outline cactus cake_variant_outline candle carrot castle
cat cheese chess_knight chess_rook chili_mild_outline clover_outline coffee_outline corn cow
crown_outline cupcake diamond_outline dog_side dolphin duck egg_outline elephant feather fire fish
flower_outline food_apple_outline fruit_cherries fruit_grapes_outline ghost_outline glass_cocktail
glasses guitar_acoustic hamburger hanger horse ice_cream jellyfish_outline kangaroo kettle_outline
kite_outline leaf mushroom_outline owl palm_tree paw_outline peanut_outline penguin
pine_tree pizza pretzel rabbit sail_boat shoe_sneaker skull_outline snail snake snowflake snowman
sofa_outline spider sprout_outline tent tooth_outline tortoise tshirt_crew_outline umbrella_outline
"""
STAND_INS = _STAND_INS.split()

GLYPHS = TOOLS | ACTIONS
NAMES = {glyph: name for name, glyph in GLYPHS.items()}
