extends "case.gd"
## Looks as sprites. The Python side draws the fixtures and judges the pixels.

const DIRECTIONS: Array[String] = ["south", "west", "east", "north"]


## Saves each look's walk, a row for each direction, with the standing frame first.
func save_walks() -> void:
	var wardrobe := LevelmillWardrobe.get_default()
	if given.has("file"):
		wardrobe = LevelmillWardrobe.new()
		wardrobe.file = load(given.file)
	elif given.has("lpc_folder"):
		wardrobe = LevelmillWardrobe.new()
		wardrobe.use_lpc_layout()
		wardrobe.folder = given.lpc_folder
		wardrobe.layers = given.layers
	for place: int in given.looks.size():
		var frames := wardrobe.get_frames(LevelmillAppearance.from_wire(given.looks[place]))
		var size := Vector2i(frames.get_frame_texture("stand_south", 0).get_size())
		var steps := frames.get_frame_count("walk_south")
		var sheet := Image.create_empty(size.x * (steps + 1), size.y * 4, false, Image.FORMAT_RGBA8)
		for row in 4:
			for column in steps + 1:
				var animation := ("walk_" if column else "stand_") + DIRECTIONS[row]
				var picture := frames.get_frame_texture(animation, maxi(column - 1, 0)).get_image()
				sheet.blit_rect(picture, Rect2i(Vector2i.ZERO, size), Vector2i(column, row) * size)
		same(sheet.save_png("%s/%d.png" % [given.out, place]), OK, "saving")
	same(claim(given.get("warning", "no warning")), int(given.has("warning")), "warnings")


func test_a_crowd_arrives_typed_or_with_its_error() -> void:
	var crowd := await ask("crowd", {"count": 30})
	same(crowd.actors.size(), 30, "people")
	check(crowd.combinations >= 59648, "combinations")
	check(crowd.actors[0].parts.has_all(["head", "middle", "bottom"]), "slots")
	crowd = await ask("crowd", {"count": 99999})
	check("valid looks" in crowd.error.message and crowd.actors.is_empty(), "too many")
	check("not a crowd" in (await ask("maze", {})).error.message, "a level")


func test_equal_looks_share_their_frames_and_unworn_ones_are_freed() -> void:
	var looks := (await ask("crowd", {"count": 2})).actors
	var wardrobe := LevelmillWardrobe.get_default()
	var frames := wardrobe.get_frames(looks[0])
	check(wardrobe.get_frames(looks[0].duplicate()) == frames, "shared")
	check(wardrobe.get_frames(looks[1]) != frames, "another look")
	var watch: WeakRef = weakref(frames)
	frames = null
	check(watch.get_ref() == null, "freed")


func test_a_missing_sheet_gets_a_placeholder_and_one_warning() -> void:
	var wardrobe := LevelmillWardrobe.get_default()
	for look in (await ask("crowd", {"count": 3})).actors:
		look.parts.head = "pumpkin"
		var picture := wardrobe.get_frames(look).get_frame_texture("stand_south", 0).get_image()
		check(picture.get_pixel(4, 6) == picture.get_pixel(11, 11), "a block")
		same(picture.get_pixel(4, 6).a, 1.0, "that is seen")
	same(claim("head 'pumpkin'"), 1, "warnings")


func test_a_sprite_walks_the_way_that_it_is_told_and_stands_facing_it() -> void:
	var sprite := LevelmillPersonSprite.new()
	sprite.look = (await ask("crowd", {"count": 1})).actors[0]
	add_child(sprite)
	for direction in LevelmillRecord.FACINGS:
		sprite.show_motion(LevelmillRecord.FACINGS[direction])
		same([str(sprite.animation), sprite.is_playing()], ["walk_" + direction, true])
		sprite.show_motion(Vector2.ZERO)
		same(str(sprite.animation), "stand_" + direction)


func ask(recipe: String, params: Dictionary) -> LevelmillCrowd:
	var args := {"recipe": recipe, "seed": 1, "params": params}
	return await Levelmill.request("generate", args, LevelmillCrowd.from_reply).wait()


## A frame of one colour with a white dot on its left, in a margin of one pixel.
func frame_of(color: Color) -> AtlasTexture:
	var image := Image.create_empty(40, 20, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(21, 1, 18, 12), color)
	image.set_pixel(21, 1, Color.WHITE)
	var frame := AtlasTexture.new()
	frame.atlas = ImageTexture.create_from_image(image)
	frame.region = Rect2(20, 0, 20, 20)
	return frame


## Saves a SpriteFrames whose animations have these colours, and shows someone who wears it.
func wear(animations: Dictionary, file: String) -> LevelmillPersonSprite:
	var own := AnimatedSprite2D.new()
	own.sprite_frames = SpriteFrames.new()
	for each: String in animations:
		own.sprite_frames.add_animation(each)
		own.sprite_frames.set_animation_speed(each, 11)
		for index in 2:
			own.sprite_frames.add_frame(each, frame_of(animations[each]), index + 1)
	var scene := PackedScene.new()
	scene.pack(own)
	ResourceSaver.save(scene if "tscn" in file else own.sprite_frames, "user://" + file)
	own.free()
	var sprite := LevelmillPersonSprite.new()
	sprite.wardrobe = LevelmillWardrobe.new()
	sprite.wardrobe.folder = "user://"
	sprite.wardrobe.layers = ["{body}.tres", "{body}.tscn"]
	sprite.look = LevelmillAppearance.from_wire(
		{"parts": {"body": file.get_basename()}, "skin": ""}
	)
	add_child(sprite)
	DirAccess.remove_absolute("user://" + file)
	return sprite


## An animation's colour, whether it is mirrored, and how many frames it has.
func seen(sprite: AnimatedSprite2D, animation: String) -> Array:
	var image := sprite.sprite_frames.get_frame_texture(animation, 0).get_image()
	var count := sprite.sprite_frames.get_frame_count(animation)
	return [image.get_pixel(10, 10), image.get_pixel(18, 1) == Color.WHITE, count]


func test_a_games_sprite_frames_are_a_part_whatever_their_names() -> void:
	var colors := [Color.RED, Color.GREEN, Color.BLUE, Color.YELLOW, Color.BLACK]
	var spellings := {
		"a.tres": ["idle_down", "walk_down", "walk_up", "walk_right", "attack_down"],
		"b.tscn": ["front_idle", "front_run", "back_run", "side_run", "front_attack"],
		"c.tres": ["idledown", "down", "up", "right", "attackdown"],
		"d.tres": ["IdleSouth", "WalkSouth", "WalkNorth", "WalkEast", "WalkSouthEast"],
	}
	for file: String in spellings:
		var animations := {}
		for index in colors.size():
			animations[spellings[file][index]] = colors[index]
		var sprite := wear(animations, file)
		same(seen(sprite, "stand_south"), [Color.RED, false, 2], file)
		same(seen(sprite, "walk_south"), [Color.GREEN, false, 2], file)
		same(seen(sprite, "stand_north"), [Color.BLUE, false, 1], file)
		same(seen(sprite, "walk_east"), [Color.YELLOW, false, 2], file)
		same(seen(sprite, "walk_west"), [Color.YELLOW, true, 2], file)
		same(seen(sprite, spellings[file][4])[0], Color.BLACK, "the game's other animations stay")
		var frames := sprite.sprite_frames
		same(
			[frames.get_animation_speed("walk_west"), frames.get_frame_duration("walk_west", 1)],
			[11.0, 2.0]
		)
		same([sprite.offset, sprite.is_playing()], [Vector2(0, -2), true], "it idles on its feet")


func test_someone_who_is_drawn_only_from_the_side_faces_every_way() -> void:
	var sprite := wear({"idle": Color.RED, "run": Color.GREEN}, "side.tres")
	same(seen(sprite, "stand_south"), [Color.RED, false, 2])
	same(seen(sprite, "walk_north"), [Color.GREEN, false, 2])
	same(seen(sprite, "walk_west"), [Color.GREEN, true, 2])
	wear({"explode": Color.RED, "fade": Color.GREEN}, "effect.tres")
	same([claim("has no SpriteFrames with"), claim("No sheet for the body")], [1, 1], "warnings")
