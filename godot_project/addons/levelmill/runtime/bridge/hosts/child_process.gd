extends "host.gd"
## The server as a child process.

const _PythonFinder := preload("python_finder.gd")

const READ_BYTES := 16 * 1024
const MAX_READS := 16

var _candidate: _PythonFinder._Candidate
var _stdio: FileAccess
var _stderr: FileAccess


func _init(candidate: _PythonFinder._Candidate) -> void:
	_candidate = candidate


func launch() -> String:
	if not FileAccess.file_exists(_candidate.path):
		return "there is no such file" if _candidate.path else "not found"
	var arguments := _candidate.options + _candidate.arguments + ["--project", _candidate.project]
	# By its id, since on Windows a virtual environment puts a launcher between the two.
	arguments += ["--end-with-parent", str(OS.get_process_id())]
	var child := OS.execute_with_pipe(_candidate.path, arguments, false)
	if child.is_empty():
		return "it could not be started"
	pid = child.pid
	_stdio = child.stdio
	_stderr = child.stderr
	_stdio.store_line(token)
	return ""


func is_running() -> bool:
	return pid != 0 and OS.is_process_running(pid)


## Reads both pipes, since the child blocks once one is full. It does not ask for their lengths,
## which on Windows logs an error once the child has ended.
func drain() -> bool:
	for count in MAX_READS:
		var printed := _stdio.get_buffer(READ_BYTES)
		var errors := _stderr.get_buffer(READ_BYTES)
		output.take(printed, false)
		output.take(errors, true)
		if not printed and not errors:
			return count > 0
	return true


func describe_end() -> String:
	return "ended with code %d" % OS.get_process_exit_code(pid)


func stop() -> void:
	if is_running():
		drain()
		OS.kill(pid)
	pid = 0
	_stdio = null
	_stderr = null
