@tool
class_name DescentRules
extends Resource
## The numbers of the game. Those of enemies are in `breeds/`, and those of boons in `boons/`.
##
## The data scripts are tools, or the editor would find only placeholders in a preloaded constant.

## The hero with no boons, by the names that a [DescentBoon] adds to. Lengths are in pixels.
@export var hero: Dictionary[String, float] = {}
@export var boons: Array[DescentBoon] = []
## Sold in every shop.
@export var potion: DescentBoon

@export_group("Hero")
@export_range(0, 360, 1, "degrees") var swing_degrees := 160.0
@export var safe_seconds_after_hurt := 0.8
@export var dodge_speed := 230.0
@export var dodge_seconds := 0.22
@export var dodge_rest_seconds := 0.45

@export_group("Acts")
## The share that each act after the first adds.
@export var enemy_health_per_act := 0.4
## Added to every enemy's damage, and rounded down.
@export var enemy_damage_per_act := 0.5
@export var price_per_act := 0.35
@export var act_tints := PackedColorArray([Color.WHITE])

@export_group("Enemies")
## After a hit has broken its attack, no other does for this long.
@export var poise_seconds := 1.6
@export var least_boss_health := 24
## Of its breed's, or of the least.
@export var boss_health_factor := 1.5

@export_group("Vents")
## What comes out of them, by act.
@export var vent_breeds := PackedStringArray(["slime", "bat", "spider"])
@export var vent_health := 6
@export var vent_brood := 4
@export var vent_seconds := 3.5
@export var vent_reach_cells := 8.0

@export_group("Loot")
@export var boons_in_a_shop := 3
@export var heart_health := 1
@export_range(0, 1) var heart_chance := 0.05
@export_range(0, 1) var pot_coin_chance := 0.35
@export var pile_gold := 3
@export var chest_gold := 4
## A treasure's value in the table of items, for each piece of gold that it pays.
@export var value_per_gold := 40
@export var most_gold_for_an_item := 15
@export var pots := PackedStringArray(["urn", "barrel", "crate", "sacks"])
