extends RefCounted
## Seeds as a designer types them: "0-19, 42, monday". A seed in quotes may hold anything.

const MAX_SEEDS := 99_999

var seeds := PackedStringArray()
## Why the text is no list; empty if it is one.
var fault := ""


func _init(text: String) -> void:
	var entry := RegEx.create_from_string('\\s*(?:"((?:[^"]|"")*)"|([^,]*))\\s*(?:,|$)')
	var span := RegEx.create_from_string("^(-?\\d{1,18})\\s*-\\s*(-?\\d{1,18})$")
	for found in entry.search_all(text):
		var bare := found.get_string(2).strip_edges()
		var ends := span.search(bare)
		if ends:
			_add_span(ends.get_string(1).to_int(), ends.get_string(2).to_int())
		elif bare or found.get_string(1):
			seeds.append(bare if bare else found.get_string(1).replace('""', '"'))
	if seeds.is_empty() and not fault:
		fault = "Name some seeds for the pack, such as 0-19, 42, monday."


## The text with one more seed.
static func with(text: String, one: String) -> String:
	var known := new(text).seeds
	if one in known:
		return text
	var is_plain := new(one).seeds == PackedStringArray([one])
	var entry := one if is_plain else '"%s"' % one.replace('"', '""')
	return "%s, %s" % [text.strip_edges().trim_suffix(","), entry] if known else entry


func _add_span(first: int, last: int) -> void:
	if last < first or last - first + seeds.size() >= MAX_SEEDS:
		fault = "The seeds %d-%d must go upward, and be fewer than 100,000." % [first, last]
		return
	for step in last - first + 1:
		seeds.append(str(first + step))
