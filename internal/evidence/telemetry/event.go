package telemetry

// The events that checks look for, in [Entry.Event].
const (
	BrokerDecision = "broker_decision"
	AppealOpened   = "appeal_opened"
	AppealResolved = "appeal_resolved"
	OperatorAction = "operator_action"

	ExtractionDegraded  = "extraction_degraded"
	ExtractionCompleted = "extraction_completed"
	TemporaryChat       = "temporary_chat_skipped"

	Warning           = "warning"
	WarningAggregated = "warning_aggregated"
	WarningResolved   = "warning_resolved"
	Success           = "success"
	Restart           = "restart"
	Halt              = "halt"
	HaltAlert         = "halt_alert"
	DependencyFailure = "dependency_failure"
	Escalated         = "escalated"

	ProtectionGranted  = "protection_granted"
	ProtectionDenied   = "protection_denied"
	ProtectionReleased = "protection_released"
	CapOverflow        = "cap_overflow"
	Eviction           = "eviction"
	CapEscalated       = "cap_escalated"
)

// Events lists them all.
var Events = []string{
	BrokerDecision, AppealOpened, AppealResolved, OperatorAction, ExtractionDegraded, ExtractionCompleted, TemporaryChat,
	Warning, WarningAggregated, WarningResolved, Success, Restart, Halt, HaltAlert, DependencyFailure, Escalated,
	ProtectionGranted, ProtectionDenied, ProtectionReleased, CapOverflow, Eviction, CapEscalated,
}
