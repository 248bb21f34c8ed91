package confine

import (
	"os"
	"slices"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// right is something that is denied, with the first ABI that can deny it.
type right struct {
	abi  int
	name string
	fs   landlock.AccessFSSet
	net  landlock.AccessNetSet
}

// The rights, by ABI. Reading stays free, and no ABI governs chmod or utimes, which the snapshot sees.
var (
	writeRights = []right{
		{1, "write", ll.AccessFSWriteFile, 0},
		{1, "create", ll.AccessFSMakeReg | ll.AccessFSMakeDir | ll.AccessFSMakeSym | ll.AccessFSMakeFifo |
			ll.AccessFSMakeSock | ll.AccessFSMakeChar | ll.AccessFSMakeBlock, 0},
		{1, "remove", ll.AccessFSRemoveFile | ll.AccessFSRemoveDir, 0},
		{2, "move", ll.AccessFSRefer, 0},
		{3, "truncate", ll.AccessFSTruncate, 0},
	}
	networkRights = []right{
		{4, "TCP", 0, ll.AccessNetBindTCP | ll.AccessNetConnectTCP},
		{9, "named Unix sockets", ll.AccessFSResolveUnix, 0},
		{10, "UDP", 0, ll.AccessNetBindUDP | ll.AccessNetConnectSendUDP},
	}
)

// version returns the kernel's Landlock ABI, or 0 if it has none.
func version() int {
	abi, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return abi
}

// deny returns those of the rights that this kernel can deny, and their names.
func deny(rights []right) (config landlock.Config, names []string) {
	abi := version()
	for _, r := range rights {
		if r.abi <= abi {
			names = append(names, r.name)
			config.HandledAccessFS |= r.fs
			config.HandledAccessNet |= r.net
		}
	}
	return config, names
}

func restrictSelf(writable []string) (Rights, error) {
	config, denied := deny(slices.Concat(writeRights, networkRights))
	if len(denied) == 0 {
		return Rights{}, nil
	}
	return Rights{ABI: version(), Denied: denied}, config.Restrict(
		landlock.PathAccess(config.HandledAccessFS, writable...),
		// git opens the null device for writing when it starts.
		landlock.PathAccess(ll.AccessFSWriteFile, os.DevNull).IgnoreIfMissing(),
	)
}
