extends "case.gd"
## What packs take each of the given `words` to mean, for a parameter that is true or false.

const RequestMatcher := preload("res://addons/levelmill/runtime/packs/request_matcher.gd")


func meanings() -> Array:
	var found := []
	for word: Variant in given.words:
		var fits := func(to: bool) -> bool: return RequestMatcher.matches(word, to, "bool")
		found.append([true, false].filter(fits))
	check(not found.is_empty(), "words are given")
	return found
