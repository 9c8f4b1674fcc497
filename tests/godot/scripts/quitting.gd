extends "map_case.gd"
## Godot tells of leaks as it quits, so this needs a Godot of its own.


class _CaptionedFade:
	extends LevelmillFade

	func cover() -> void:
		await super()


## Leaves a journey of each kind at each step: covering, making the level, and showing it.
func in_the_middle_of_journeys() -> void:
	var level := await Levelmill.generate("maze", 1)
	for step: String in ["showing", "making", "covering"]:
		var fades := []
		for way: String in ["stairs", "level", "request", "awaited"]:
			var fade := _CaptionedFade.new()
			var own := LevelmillMap.new()
			fade.visible = step != "covering"
			fade.seconds = 2
			get_tree().root.add_child(fade)
			get_tree().root.add_child(own)
			own.get_child(0, true).set_process(false)
			var ref := LevelmillLevelRef.new({"recipe": "maze", "seed": step + way})
			if way == "stairs":
				fade.take_stairs(own, ref, [null], null)
			elif way == "awaited":
				_wait_for(fade, own, ref)
			else:
				fade.travel(own, level if way == "level" else Levelmill.request_level("maze", step))
			while step == "showing" and not own.level:
				await get_tree().process_frame
			fades.append(fade)
		check(fades.all(func(fade: LevelmillFade) -> bool: return fade.is_travelling), step)


func _wait_for(fade: LevelmillFade, own: LevelmillMap, ref: LevelmillLevelRef) -> void:
	await fade.travel(own, ref)
