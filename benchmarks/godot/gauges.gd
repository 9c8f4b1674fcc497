extends RefCounted
## What Linux tells of a process.


## [param field] is `VmRSS` for the memory in use, or `VmHWM` for its peak.
static func megabytes(pid: int, field: String) -> float:
	var status := FileAccess.open("/proc/%d/status" % pid, FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(field):
			return line.get_slice(":", 1).to_int() * 1024 / 1e6
	return NAN


## The main thread's CPU time, which is brought up to date whenever it sleeps.
static func cpu_msec() -> float:
	var line := FileAccess.open("/proc/self/schedstat", FileAccess.READ).get_line()
	return line.get_slice(" ", 0).to_int() / 1e6
