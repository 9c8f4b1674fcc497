@tool
extends RefCounted
## Has Python make the stale packs and bundles again, and waits: an export can't go on meanwhile.

const _PythonJob := preload("../python_job.gd")
const _Settings := preload("../../runtime/settings.gd")

const MODULE := "levelmill_bridge.shipping.exporting"
const PAUSE_MSEC := 10

## False if no Python has levelmill. Nothing was checked then.
var has_run := false
## Why a pack, by its path, or a bundle, by its system, could not be made.
var faults := {}
## Those that were stale, named as in [member faults].
var remade := []
var warnings := []
## Each built-in recipe's parameters.
var built_in := {}


func _init(packs: PackedStringArray, systems: PackedStringArray, embeds: bool) -> void:
	var seconds: float = _Settings.read(_Settings.STAGE_SECONDS)
	var order := {"packs": packs, "systems": systems, "embeds": embeds, "stage_seconds": seconds}
	var job := _PythonJob.new(MODULE, order)
	var said := ""
	while not job.poll():
		if job.stage != said:
			said = job.stage
			print("levelmill: %s..." % said)
		OS.delay_msec(PAUSE_MSEC)
	if job.answer:
		has_run = true
		faults = job.answer.faults
		remade = job.answer.remade
		warnings = job.answer.warnings
		built_in = job.answer.built_in
