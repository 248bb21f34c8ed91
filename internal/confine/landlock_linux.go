package confine

import (
	"os"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// rights lists what is denied, with the first ABI that can deny it. Reading
// stays free, and no ABI governs chmod or utimes, which the snapshot sees.
var rights = [...]struct {
	abi  int
	name string
	fs   landlock.AccessFSSet
	net  landlock.AccessNetSet
}{
	{1, "write", ll.AccessFSWriteFile, 0},
	{1, "create", ll.AccessFSMakeReg | ll.AccessFSMakeDir | ll.AccessFSMakeSym | ll.AccessFSMakeFifo |
		ll.AccessFSMakeSock | ll.AccessFSMakeChar | ll.AccessFSMakeBlock, 0},
	{1, "remove", ll.AccessFSRemoveFile | ll.AccessFSRemoveDir, 0},
	{2, "move", ll.AccessFSRefer, 0},
	{3, "truncate", ll.AccessFSTruncate, 0},
	{4, "TCP", 0, ll.AccessNetBindTCP | ll.AccessNetConnectTCP},
	{9, "named Unix sockets", ll.AccessFSResolveUnix, 0},
	{10, "UDP", 0, ll.AccessNetBindUDP | ll.AccessNetConnectSendUDP},
}

func restrictSelf(writable []string) (Rights, error) {
	abi, _ := ll.LandlockGetABIVersion()
	if abi <= 0 {
		return Rights{}, nil
	}
	inForce := Rights{ABI: abi}
	var config landlock.Config
	for _, right := range rights {
		if right.abi <= abi {
			inForce.Denied = append(inForce.Denied, right.name)
			config.HandledAccessFS |= right.fs
			config.HandledAccessNet |= right.net
		}
	}
	return inForce, config.Restrict(
		landlock.PathAccess(config.HandledAccessFS, writable...),
		// git opens the null device for writing when it starts.
		landlock.PathAccess(ll.AccessFSWriteFile, os.DevNull).IgnoreIfMissing(),
	)
}

// detached keeps Ctrl-C from the keeper, even before it has begun to ignore it.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
