class_name Descent
extends Node
## A roguelite run. Leads from the start menu to the route, to each stop on it, and to the end.

const SLOT := 1

## Null in the start menu.
var run: DescentRun
var ahead := DescentAhead.new()
var profiles := DemoProfiles.new("descent")
## Off during a change of screen, and once the run has ended.
var is_playing := false:
	set(value):
		is_playing = value
		pause_menu.can_open = value

@onready var stage: DescentFloor = %Floor
@onready var start_menu: DescentStartMenu = %StartMenu
@onready var route: DescentRoute = %Route
@onready var stops: DescentStops = %Stops
@onready var hud: DescentHud = %Hud
@onready var fade: LevelmillFade = %Fade
@onready var pause_menu: DemoPauseMenu = %PauseMenu
@onready var error_panel: DemoErrorPanel = %ErrorPanel


func _ready() -> void:
	route.view.node_chosen.connect(_on_node_chosen)
	_show_start()


func _process(delta: float) -> void:
	if is_playing:
		run.seconds += delta


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		save()


## Starts a run, or with [param saved] goes on with one. An empty seed stands for any.
func begin(recipe: String, run_seed: String, saved := {}) -> void:
	_show_only(null)
	await fade.cover()
	run_seed = run_seed if run_seed else await Levelmill.pick_seed(recipe)
	var map := await Levelmill.generate_run(run_seed, {}, recipe)
	run = DescentRun.new(recipe, map)
	var error := run.restore(saved) if saved and not map.error else map.error
	if error:
		_fail(error)
		return
	ahead.begin(recipe)
	route.show_run(run)
	hud.show_run(run)
	_carry_on()


func save() -> void:
	if not is_playing:
		return
	if stage.is_level_ready:
		run.cell = stage.world_to_cell(stage.hero.global_position)
	var error := profiles.write(SLOT, run.save())
	pause_menu.say(error.message if error else "Saved")


## Shows what comes next: the current node's stop if that is unfinished, or else the route.
func _carry_on() -> void:
	var node := run.progress.current
	var is_on_floor := run.is_at_stop and DescentAhead.has_floor(node)
	var request := ahead.take(node) if is_on_floor else null
	ahead.prepare(run.progress)
	var error := await _enter_floor(request) if is_on_floor else null
	if error:
		_fail(error)
		return
	_show_only(hud if is_on_floor else route)
	route.set_open(not run.is_at_stop)
	if run.is_at_stop and not is_on_floor:
		stops.visit(run)
	fade.reveal()
	is_playing = true
	save()


func _enter_floor(request: LevelmillRequest) -> LevelmillError:
	is_playing = false
	route.set_open(false)
	await fade.cover()
	var level: LevelmillLevel = await request.wait()
	var error := run.memory.track(level)
	if level.fit.state in [LevelmillFit.NEW, LevelmillFit.UNMATCHED]:
		run.cell = null  # an update has put another floor here
	stage.begin(run)
	return error if error else await fade.travel(stage, level, stage.hero, run.cell)


func _show_only(screen: Control) -> void:
	for each: Control in [start_menu, route, hud, stops.card]:
		each.visible = each == screen
	hud.status.visible = screen in [route, hud]


func _show_start() -> void:
	is_playing = false
	stage.clear_level()
	_show_only(start_menu)
	start_menu.open(profiles.read(SLOT))
	run = null
	fade.reveal()


func _fail(error: LevelmillError) -> void:
	_show_only(null)
	fade.reveal()
	error_panel.show_error(error)


func _end(has_won: bool) -> void:
	is_playing = false
	profiles.erase(SLOT)
	stops.show_ending(run, has_won)


func _on_node_chosen(_node: LevelmillRunNode) -> void:
	run.is_at_stop = true
	save()
	_carry_on()


func _on_stop_left() -> void:
	run.leave_stop()
	_carry_on()


func _on_floor_cleared() -> void:
	if run.progress.is_finished():
		_end(true)
		return
	is_playing = false
	run.add_gold(run.progress.current.reward)
	await fade.cover()
	stage.clear_level()
	_on_stop_left()


func _on_replay_wanted() -> void:
	_show_only(null)
	await fade.cover()
	stage.clear_level()
	begin(run.recipe, run.progress.map.seed)
