//go:build !linux

package confine

import "syscall"

func restrictSelf([]string) (Rights, error) { return Rights{}, nil }

func detached() *syscall.SysProcAttr { return nil }
