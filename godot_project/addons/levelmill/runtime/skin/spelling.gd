extends RefCounted
## Advice on a name that was not found.

const MISSPELLING := 0.4
const MAX_NAMES_LISTED := 16


static func advice_on(typed: String, known: Array) -> String:
	if known.is_empty():
		return "There are none to choose from."
	var likeness := known.map(
		func(each: String) -> float: return typed.to_lower().similarity(each.to_lower())
	)
	if likeness.max() >= MISSPELLING:
		return "Did you mean '%s'?" % known[likeness.find(likeness.max())]
	var more := ", ..." if known.size() > MAX_NAMES_LISTED else "."
	return "Choose from: " + ", ".join(known.slice(0, MAX_NAMES_LISTED)) + more
