extends "../../runtime/headless.gd"
## The main loop of the Godot that `levelmill bake` starts for a 3D level.

const ATLAS: String = "res://addons/levelmill/runtime/map3d/block_out/block_out.png"

var _atlas: ImageTexture


func _initialize() -> void:
	# A project without the add-on has never imported it.
	if not FileAccess.file_exists(ATLAS + ".import"):
		var image: Image = Image.new()
		if image.load_png_from_buffer(FileAccess.get_file_as_bytes(ATLAS)) == OK:
			_atlas = ImageTexture.create_from_image(image)
			_atlas.take_over_path(ATLAS)
	start_job("res://addons/levelmill/editor/bake/job_3d.gd")
