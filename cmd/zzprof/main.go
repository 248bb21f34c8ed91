package main
import ("os";"runtime/pprof";"github.com/wayaudit/wayaudit/internal/cli")
func main() {
 if p:=os.Getenv("PROF");p!=""{ f,_:=os.Create(p); pprof.StartCPUProfile(f)}
 var m *os.File
 if p:=os.Getenv("MEM");p!=""{ m,_=os.Create(p)}
 c:=cli.Main(); pprof.StopCPUProfile(); if m!=nil {pprof.Lookup("allocs").WriteTo(m,0)}; os.Exit(c)
}
