MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 120 * 1024 * 1024
MAX_PLAYERS = 5_000
MAX_TEAMS = 500
MAX_TIERS = 12
MAX_DIVISIONS = 100
MAX_PLAYERS_IN_ALL_DIVISIONS = 20_000
# A score file has a row for each card, so it can be far longer than a roster.
MAX_ROWS = 100_000
# The preview has a menu for each.
MAX_COLUMNS = 600
MAX_CELLS = 2_000_000

MAX_CODES = 50
# In one paste or import to the site, where scores wait while they are stored.
MAX_CODES_AT_ONCE = 20_000
MAX_REQUEST_CHARACTERS_AT_ONCE = 500_000

NAME_LENGTH = 100
ID_LENGTH = 100
GENDER_LENGTH = 40
ROLE_LENGTH = 60
CODE_LENGTH = 60
DIVISION_LENGTH = 100
