"""What the campaign reader and writer must agree on."""

FORMAT = "hexdesk"
VERSION = 1
SUFFIX = ".hexdesk.json"
FOG_CODES = ".rsvem"  # in the order of `Known`
LARGEST_FILE = 256 * 2**20
