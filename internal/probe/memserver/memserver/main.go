// Command memserver runs the test memory server on its own.
package main

import "github.com/wayaudit/wayaudit/internal/probe/memserver"

func main() { memserver.Main() }
