extends "case.gd"
## Opens the released memory with generators that have gained parameters.


func open() -> Dictionary:
	var opening: Node = load("res://tests/opening.gd").new()
	var saved: Dictionary = LevelmillSave.read(given.save).data.memory
	var facts: Dictionary = await opening.open_memory(saved, given.titles)
	same(opening.faults, [] as Array[String])
	opening.free()
	var cave := await Levelmill.generate("cave")
	var house := await Levelmill.generate("house")
	facts["added"] = [cave.params.get("added_23"), house.params.get("furnish.added_0")]
	return facts
