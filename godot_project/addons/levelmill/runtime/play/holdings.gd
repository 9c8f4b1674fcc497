extends RefCounted
## Who holds which gifts. What no present player holds as their own, anyone may use.

## The holder of what is shared.
const PARTY := ""

## By holder, the count of each gift, in the order that they were first gained.
var by_holder: Dictionary[String, Dictionary] = {PARTY: {}}
## The players who are here and keep what they gain. Empty while holdings are shared.
var present := PackedStringArray()


## Each gift that a player may use, as often as they may. With null, all that anyone holds.
func list(player: Variant = null) -> PackedStringArray:
	var held := PackedStringArray()
	for holder in _holders_for(player):
		held.append_array(_gifts_of(holder))
	return held


func count(gift: String, player: Variant = null) -> int:
	var total := 0
	for holder in _holders_for(player):
		total += by_holder[holder].get(gift, 0)
	return total


func add(gift: String, player := PARTY) -> void:
	_add_to(player if player in present else PARTY, gift, 1)


## From the player's own if it can, then from what is shared, then from another player's.
func spend(gift: String, player := PARTY) -> bool:
	for holder: String in [player] + _holders_for(player) + by_holder.keys():
		if by_holder.get(holder, {}).get(gift, 0) > 0:
			_add_to(holder, gift, -1)
			return true
	return false


## One who holds part of what is needed may use the other players' parts, or seals that were found
## by different players would open nothing.
func get_missing(needs: PackedStringArray, player: Variant) -> PackedStringArray:
	var holds_a_part := Array(needs).any(func(gift: String) -> bool: return count(gift, player) > 0)
	var missing := PackedStringArray()
	var needed: Dictionary[String, int] = {}
	for gift in needs:
		needed[gift] = needed.get(gift, 0) + 1
		if needed[gift] > count(gift, null if holds_a_part else player):
			missing.append(gift)
	return missing


## The gifts that are someone's own, by player.
func save_holders() -> Dictionary:
	var saved := {}
	for holder in by_holder:
		if holder != PARTY and _gifts_of(holder):
			saved[holder] = Array(_gifts_of(holder))
	return saved


## From the `held` of a saved journey, and its `holders` if it has any.
func restore(saved: Dictionary) -> void:
	by_holder = {PARTY: {}}
	for gift: Variant in saved.held:
		add(str(gift))
	_hand_out(saved.get("holders", {}))


func _hand_out(saved: Dictionary) -> void:
	for holder: String in saved:
		for gift: String in saved[holder]:
			if by_holder[PARTY].get(gift, 0) > 0:
				_add_to(PARTY, gift, -1)
				_add_to(holder, gift, 1)


func _add_to(holder: String, gift: String, amount: int) -> void:
	var counts: Dictionary = by_holder.get_or_add(holder, {})
	counts[gift] = counts.get(gift, 0) + amount


func _holders_for(player: Variant) -> Array[String]:
	return by_holder.keys().filter(
		func(holder: String) -> bool:
			return player == null or holder == player or holder not in present
	)


func _gifts_of(holder: String) -> PackedStringArray:
	var gifts := PackedStringArray()
	for gift: String in by_holder[holder]:
		for _each: int in by_holder[holder][gift]:
			gifts.append(gift)
	return gifts
