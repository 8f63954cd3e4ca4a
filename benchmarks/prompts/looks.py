"""A style and five looks for each sample script. They are made up, at the length that people write."""

STYLE = "Black and white storyboard sketch, loose pencil lines, grey marker shading, cinematic lighting"
LOOKS = {
    "brick-and-steel": {
        "BRICK": "A burly man in his sixties with a grey crew cut, in a Hawaiian shirt and cargo shorts",
        "STEEL": "A lean, bald man of sixty with a white moustache, wearing a linen suit and tan loafers",
        "DAN": "A wiry young man with bleached hair, in a leather jacket and ripped jeans",
        "JACK": "A stocky young man with a ponytail and a gold chain, in a tracksuit and white sneakers",
        "COGNITO": "A pale, sweating man with slick hair and round glasses, in a velvet dinner jacket",
    },
    "big-fish": {
        "WILL": "A clean-cut man of thirty with dark hair and tired eyes, in a blue shirt and chinos",
        "EDWARD": "A broad, silver-haired man with a wide grin and blue eyes, in a cardigan and slacks",
        "SANDRA": "A graceful woman with soft blonde curls, wearing a pale blue dress and flat shoes",
        "JOSEPHINE": "A pregnant woman of twenty-eight with a dark bob, in a white blouse and a long skirt",
        "KARL": "A gentle giant, twelve feet tall, with matted hair and a heavy brow, in a patched coat",
    },
}
