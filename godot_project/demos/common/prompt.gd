extends PanelContainer
## Floats above whatever the player could use, and says what that would do.

@export var player: DemoPlayer
## Its height above the thing or the player, in pixels of art.
@export var lift := 22.0


func _process(_delta: float) -> void:
	var text := player.usable.get_prompt(player) if is_instance_valid(player.usable) else ""
	visible = text != "" and player.is_in_control
	if visible:
		$Hint.text = text
		reset_size()
		var thing := player.usable.global_position
		var above := Vector2(thing.x, minf(thing.y, player.global_position.y) - lift)
		position = player.get_canvas_transform() * above - size * Vector2(0.5, 1.0)
		if not player.is_visible_in_tree():  # in first person
			position = get_viewport_rect().size * Vector2(0.5, 0.6) - size / 2
