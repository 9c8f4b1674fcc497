class_name LevelmillSpikesNode
extends LevelmillTrapNode
## Spikes that rest, show their tips as a warning, and then rise, over and over.

enum State {
	DOWN,  ## Hidden and harmless.
	WARNING,  ## The tips show, and don't hurt yet.
	UP,  ## They hit each body on their cells.
}

## A square frame for each state, in a row. It is drawn on every cell.
@export var frames: Texture2D
## The share of a cycle in which the tips show.
@export_range(0, 1) var warning_share := 0.2
## The share of a cycle in which they hurt.
@export_range(0, 1) var up_share := 0.3

## Where it is in its cycle. Only read it.
var state := State.DOWN

var _cycles := 0.0


func _physics_process(delta: float) -> void:
	var now := State.DOWN
	if _is_running():
		_cycles = fmod(_cycles + delta / seconds, 1.0)
		if _cycles >= 1 - up_share - warning_share:
			now = State.UP if _cycles >= 1 - up_share else State.WARNING
	if now != state:
		state = now
		_begin_cycle()
		queue_redraw()
	if state == State.UP:
		_strike(cells)


func _draw() -> void:
	if frames:
		var side := frames.get_height()
		for rect in _rects:
			draw_texture_rect_region(frames, rect, Rect2(state * side, 0, side, side))


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	super(map, spot)
	_cycles = spot.roll / 65536.0 * (1 - up_share)  # so that traps do not keep time
