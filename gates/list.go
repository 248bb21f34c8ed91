package gates

import (
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/gate/artifact"
	"github.com/wayaudit/wayaudit/internal/gate/assembly"
	"github.com/wayaudit/wayaudit/internal/gate/behavior"
	"github.com/wayaudit/wayaudit/internal/gate/counters"
	"github.com/wayaudit/wayaudit/internal/gate/damage"
	"github.com/wayaudit/wayaudit/internal/gate/derived"
	"github.com/wayaudit/wayaudit/internal/gate/engram"
	"github.com/wayaudit/wayaudit/internal/gate/erasure"
	"github.com/wayaudit/wayaudit/internal/gate/guards"
	"github.com/wayaudit/wayaudit/internal/gate/handlers"
	"github.com/wayaudit/wayaudit/internal/gate/hygiene"
	"github.com/wayaudit/wayaudit/internal/gate/layers"
	"github.com/wayaudit/wayaudit/internal/gate/logging"
	"github.com/wayaudit/wayaudit/internal/gate/portability"
	"github.com/wayaudit/wayaudit/internal/gate/quality"
	"github.com/wayaudit/wayaudit/internal/gate/readonly"
	"github.com/wayaudit/wayaudit/internal/gate/records"
	"github.com/wayaudit/wayaudit/internal/gate/recovery"
	"github.com/wayaudit/wayaudit/internal/gate/schema"
	"github.com/wayaudit/wayaudit/internal/gate/source"
)

// list names the gates in the order of the report.
func list() []gate.Gate {
	return []gate.Gate{
		schema.Gate,
		records.Gate,
		damage.Gate,
		derived.Gate,
		engram.Gate,
		erasure.Gate,
		recovery.Gate,
		portability.Gate,
		logging.Gate,
		counters.Gate,
		assembly.Gate,
		layers.Gate,
		quality.Gate,
		artifact.Gate,
		behavior.Gate,
		guards.Gate,
		handlers.Gate,
		source.Gate,
		hygiene.Gate,
		readonly.Gate,
	}
}
