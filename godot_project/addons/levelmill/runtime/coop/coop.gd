class_name LevelmillCoop
extends Node
## Shares a level over Godot's high-level multiplayer. Add it as a child of a [LevelmillMap], at the
## same path on every peer, before they connect.
##
## Guests are sent whatever level the host's map shows, and then every change to it.

## On a guest: the host's level has arrived, with all changes so far. A map above then shows it.
signal level_received(level: LevelmillLevel)
## What a peer sent was refused. With no listener, the error goes to the log.
signal refused(error: LevelmillError, peer: int)

const _Decoded := preload("../files/decoded.gd")
const _Players := preload("../play/players.gd")

const _MAX_NAME := 64

## The host's choice: whether each player keeps the keys that they take, or all share them.
@export var own_holdings := false:
	set(value):
		own_holdings = value
		if _sync:
			_sync.own_holdings = value
## The name that this player's holdings are saved under. Set it before connecting. By default it is
## the peer id, which for a guest differs each time.
@export var player := ""
## The milliseconds of each frame that go to searching for direct edits.
@export_range(0.05, 10.0, 0.05, "or_greater", "suffix:ms") var frame_budget := 0.5

## The level that is shared. With no map above this node, set it on the host.
var level: LevelmillLevel
## This peer's id, or 0 while it is not connected. For the add-on's own use.
var peer_id := 0

var _sync: LevelmillSync
var _synced: LevelmillLevel
## Counts the host's levels, so that a change to an earlier one is dropped.
var _round := 0
## On the host, each guest's player.
var _guests: Dictionary[int, String] = {}
## The cell that the party's stairs lead to, or null.
var _arrival: Variant


func _init() -> void:
	name = "LevelmillCoop"  # RPCs need the same path on every peer
	process_mode = Node.PROCESS_MODE_ALWAYS


func _enter_tree() -> void:
	multiplayer.peer_disconnected.connect(_on_peer_left)


func _exit_tree() -> void:
	multiplayer.peer_disconnected.disconnect(_on_peer_left)
	_become(0)


func _process(_delta: float) -> void:
	_update()
	if _sync:
		_sync.poll(frame_budget)


## Takes one item from an object, or by default all, and gives what this player got. The host
## decides, so no two players get the same one. Await it. It works with no network too.
func take_items(object: LevelmillObject, item: LevelmillItem = null) -> Array[LevelmillItem]:
	_update()
	return await _sync.take_items(object, item) if _sync else LevelmillSync.take_from(object, item)


## Searches the whole level for direct edits now, and sends them.
func flush() -> void:
	_update()
	if _sync:
		_sync.flush()


func _update() -> void:
	var peer := multiplayer.multiplayer_peer
	var is_online := (
		peer != null
		and peer is not OfflineMultiplayerPeer
		and peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED
	)
	var is_host := is_online and multiplayer.is_server()
	# A guest that must authenticate is connected some time before it may make calls.
	var is_admitted := is_host or (is_online and LevelmillSync.HOST in multiplayer.get_peers())
	_become(multiplayer.get_unique_id() if is_admitted else 0)
	var map := LevelmillMap.find_above(self)
	if map and (is_host or not is_admitted):
		level = map.level
	if is_host and level != _synced:
		_round += 1
		_share(level if level and not level.error else null)
		_synced = level
		for guest in _guests:
			_welcome(guest, _arrival)
		_arrival = null


func _become(id: int) -> void:
	if id == peer_id:
		return
	peer_id = id
	_guests.clear()
	_share(null)
	if id == 0:
		remove_from_group(_Players.COOP_GROUP)
		return
	add_to_group(_Players.COOP_GROUP)
	if id != LevelmillSync.HOST:
		_join.rpc_id(LevelmillSync.HOST, player)


func _share(shared: LevelmillLevel) -> void:
	var old := _sync
	if old:
		_synced.journey.stairs_asked.disconnect(_on_stairs_asked)
	_synced = shared
	_sync = null
	if old:
		old.close()
	if shared:
		_sync = LevelmillSync.new(shared, peer_id == LevelmillSync.HOST, player)
		_sync.own_holdings = own_holdings
		_sync.emitted.connect(_send.bind(_round))
		shared.journey.stairs_asked.connect(_on_stairs_asked)


func _welcome(guest: int, arrival: Variant = null) -> void:
	if _sync:
		_receive_level.rpc_id(guest, _round, _synced.packed, arrival)
		_sync.add_peer(guest, _guests[guest])


func _send(change: Dictionary, peer: int, of_round: int) -> void:
	if peer in multiplayer.get_peers():
		_receive.rpc_id(peer, of_round, change)


@rpc("any_peer", "call_remote", "reliable")
func _join(guest_player: Variant) -> void:
	var guest := multiplayer.get_remote_sender_id()
	_update()
	if peer_id == LevelmillSync.HOST:
		_guests[guest] = str(guest_player).left(_MAX_NAME)
		_welcome(guest)


@rpc("any_peer", "call_remote", "reliable")
func _receive_level(of_round: Variant, packed: Variant, arrival: Variant) -> void:
	var from := multiplayer.get_remote_sender_id()
	if from != LevelmillSync.HOST or of_round is not int or packed is not PackedByteArray:
		_refuse(LevelmillError.new("peer", "Peer %d sent no level of the host's." % from), from)
	elif not (_sync and of_round == _round):
		_round = of_round
		_arrival = arrival
		var decoded := _Decoded.new()
		decoded.read_result(packed, "The host's level")
		var received := LevelmillLevel.from_reply(decoded.wire, decoded.error)
		_share(null if received.error else received)
		if received.error:
			_refuse(received.error, from)


@rpc("any_peer", "call_remote", "reliable")
func _receive(of_round: Variant, change: Variant) -> void:
	var from := multiplayer.get_remote_sender_id()
	if not (_sync and is_same(of_round, _round)):
		return
	var error := _sync.apply(change, from)
	var is_whole: bool = change is Dictionary and change.has("player")
	if error:
		_refuse(error, from)
		# The two copies differ now, so the guest starts again from the host's.
		if _guests.has(from) and _sync:
			_sync.add_peer(from, _guests[from])
		elif from == LevelmillSync.HOST and not is_whole:
			_join.rpc_id(from, player)
	elif is_whole and peer_id != LevelmillSync.HOST and level != _synced:
		level = _synced
		level_received.emit(level)
		if LevelmillMap.find_above(self):
			_show(LevelmillMap.find_above(self))


## After stairs, this peer's players arrive where the host's do.
func _show(map: LevelmillMap) -> void:
	var cell: Variant = _arrival
	var players := _Players.find_all(map)
	_arrival = null
	if await map.begin_showing(level) == null and cell is Vector2i:
		for body: Variant in players.filter(is_instance_valid):
			body.global_position = map.find_free_position(cell)
			body.reset_physics_interpolation()


func _refuse(error: LevelmillError, peer: int) -> void:
	if refused.has_connections():
		refused.emit(error, peer)
	else:
		push_warning("levelmill refused what peer %d sent. %s" % [peer, error])


func _on_stairs_asked(stairs: LevelmillObject) -> void:
	var cell: Variant = stairs.data.get("arrival")
	if cell is Array and cell.size() == 2 and _arrival == null:
		_arrival = LevelmillRecord.point_from(cell)


func _on_peer_left(peer: int) -> void:
	_guests.erase(peer)
	if _sync:
		_sync.remove_peer(peer)
