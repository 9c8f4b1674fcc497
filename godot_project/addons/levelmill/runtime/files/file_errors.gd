extends RefCounted
## The errors that saved levels, saves and packs share.

const MAX_BYTES := 256 * 1024 * 1024
const _SLICE := 1 << 20


static func damaged(subject: String, cause: String) -> LevelmillError:
	return LevelmillError.new("damaged", "%s is damaged: %s." % [subject, cause])


static func other_kind(subject: String, wanted: String) -> LevelmillError:
	return LevelmillError.new("damaged", "%s is not a %s, or is damaged." % [subject, wanted])


static func newer(subject: String, format: int, known: int) -> LevelmillError:
	var message := "%s has format %d, and this add-on reads up to %d. Update levelmill to open it."
	return LevelmillError.new("newer", message % [subject, format, known])


static func over_limit(subject: String, limit := "256 MiB") -> LevelmillError:
	return LevelmillError.new("limit", "%s is over the limit of %s." % [subject, limit])


## For a file that [method FileAccess.open] has just refused.
static func unreadable(path: String) -> LevelmillError:
	var cause := FileAccess.get_open_error()
	if not FileAccess.file_exists(path):
		return LevelmillError.new("no_file", "There is no file %s." % path)
	return LevelmillError.new("content", "Can't read %s: %s." % [path, error_string(cause)])


## Of all but the last [param skipped] bytes. In slices, so that a large file is never held twice.
static func sha256_of(bytes: PackedByteArray, skipped := 0) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	var end := bytes.size() - skipped
	for from in range(0, end, _SLICE):
		context.update(bytes.slice(from, mini(from + _SLICE, end)))
	return context.finish()
