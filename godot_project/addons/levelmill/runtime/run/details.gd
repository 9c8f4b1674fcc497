extends PanelContainer
## Tells what waits at a node, in plain text.

const _Style := preload("style.gd")


func describe(node: LevelmillRunNode, progress: LevelmillRunProgress, style: _Style) -> void:
	var map := progress.map
	add_theme_stylebox_override("panel", style.box("details"))
	%Icon.texture = style.icon_of(node)
	%Icon.custom_minimum_size.x = maxi(32, 3 * %Title.get_theme_font_size("font_size"))
	_write(%Title, map.get_text(node.name), style.color("title"))
	_write(%Status, map.get_text(_status_key(node, progress)), style.color("note"))
	_write(%Description, map.get_text(node.description), style.color("text"))
	_write(%Army, _army(node, map), style.color("army"))
	var numbers := {"strength": node.strength, "reward": node.reward}
	var stakes := map.get_text("run.ui.stakes").format(numbers) if node.army else ""
	_write(%Stakes, stakes, style.color("title"))


func _write(label: Label, text: String, color: Color) -> void:
	label.text = text
	label.add_theme_color_override("font_color", color)


func _army(node: LevelmillRunNode, map: LevelmillRunMap) -> String:
	var squads := PackedStringArray()
	for squad in node.army:
		var facts := {"count": squad.count, "unit": map.get_text(squad.name)}
		squads.append(map.get_text("run.ui.squad").format(facts))
	return map.get_text("run.ui.separator").join(squads)


func _status_key(node: LevelmillRunNode, progress: LevelmillRunProgress) -> String:
	if node in progress.route:
		return "run.ui.here" if node == progress.current else "run.ui.visited"
	if progress.can_choose(node):
		return "run.ui.next"
	return "run.ui.ahead" if progress.is_ahead(node) else "run.ui.missed"
