"""Stated limits. Input past one is refused, never truncated."""

SCRIPT_BYTES = 10 * 1024 * 1024
#: Lines with text on them in one script.
SCRIPT_LINES = 500_000
PDF_PAGES = 2000
PDF_CHARACTERS = 5_000_000
PDF_PAGE_CHARACTERS = 50_000
#: For the process that unpacks a PDF: its memory, its processor time on one page, and its whole life.
PDF_MEMORY_BYTES = 512 * 1024 * 1024
PDF_PAGE_SECONDS = 3
PDF_SECONDS = 120
WORD_UNPACKED_BYTES = 40 * 1024 * 1024
WORD_TAGS = 1_000_000
#: A set of drawings or a Storyboarder project: its pictures or boards, all its files, and their size.
DRAWINGS = 2000
DRAWINGS_FILES = 60_000
DRAWINGS_BYTES = 2 * 1024 * 1024 * 1024
#: One .storyboarder file, and one layer of a board.
STORYBOARDER_BYTES = 32 * 1024 * 1024
STORYBOARDER_LAYER_PIXELS = 16_000_000
#: In all the sheets of a shot list, empty ones included where text follows them.
LIST_ROWS = 50_000
LIST_ROWS_WITHOUT_SCENES = 2000
LIST_COLUMNS = 200
LIST_SHEETS = 100
#: Cells with text, and their characters.
LIST_CELLS = 500_000
LIST_CHARACTERS = 10_000_000
LIST_UNPACKED_BYTES = 100 * 1024 * 1024
#: For the process that unpacks a workbook.
LIST_MEMORY_BYTES = 512 * 1024 * 1024
LIST_SECONDS = 30
TIMELINE_BYTES = 64 * 1024 * 1024
TIMELINE_CLIPS = 50_000
#: In Final Cut XML, opening and closing ones alike.
TIMELINE_TAGS = 2_000_000
LOGO_BYTES = 10 * 1024 * 1024
SCENES_PER_ISSUE = 2000
SHOTS_PER_SCENE = 200
#: A list with no scenes that has more than that runs on in scenes of this many, which leaves room for more.
SHOTS_PER_PART = SHOTS_PER_SCENE // 2
PAGES_PER_ISSUE = 200
PANELS_PER_PAGE = 24
#: The characters of a scene or a shot, or the aliases of a character or a place.
NAMES_PER_LIST = 1000
#: The dialogue of a shot or a panel.
SPEECHES_PER_LIST = 1000
#: The props of a scene, a shot or a panel.
PROPS_PER_LIST = 100
SCENES_PER_COSTUME = 10_000
#: The pictures of one character, costume, place or prop, or of a series' style.
REFERENCES_PER_HOLDER = 16
TRACKS_PER_ISSUE = 500
#: The ids that one batch is limited to.
IDS_PER_BATCH = 50_000
#: The shots that one request edits, moves, deletes or restores.
SHOTS_PER_SELECTION = 500
#: The shots whose lengths one request sets.
SHOTS_PER_RETIMING = 50_000

#: Characters in a name, title or slugline.
LINE_LENGTH = 500
#: Characters in a scene number or a shot's label.
LABEL_LENGTH = 40
#: Characters in the name of a lens.
LENS_LENGTH = 60
#: Characters in the name of a version, and in a client's on a PDF.
VERSION_NAME_LENGTH = CLIENT_NAME_LENGTH = 100
#: Characters in a description, or in one speech.
TEXT_LENGTH = 100_000
#: Characters in a series' prompt template.
TEMPLATE_LENGTH = 2000
#: Frames in one shot: an hour at 24 a second.
SHOT_FRAMES = 86_400
#: Frames from a track's shot, or from the top, to its start.
TRACK_OFFSET_FRAMES = 1_000_000
#: The most that a track is amplified: 12 dB.
TRACK_GAIN = 4
#: Characters of one shot's dialogue that are spoken: about ten minutes.
SPOKEN_LENGTH = 10_000
#: Of an uploaded or recorded reading.
READING_SECONDS = 600

#: Characters in a comment.
COMMENT_LENGTH = 5000
#: Characters in the name that a guest types.
GUEST_NAME_LENGTH = 80
#: Any one request from a guest. The longest comment with the most marks fits.
GUEST_REQUEST_BYTES = 256 * 1024
LINK_PASSWORD_LENGTH = 200
WATERMARK_LENGTH = 60
#: With their replies.
COMMENTS_PER_TARGET = 500
MARKS_PER_COMMENT = 50
#: In all of its strokes together.
POINTS_PER_COMMENT = 2000

#: How far back the home page looks for what is new to someone.
NEWS_DAYS = 90
