import sys

from levelmill_bridge.server.child import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
