package prose

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// sense is a set of parts that a word can play in a phrase.
type sense uint64

const (
	// These come from where a word stands.
	opensSentence sense = 1 << iota
	opensClause

	lead   // opens a clause and leaves the next word opening it still
	polite // lets the next word open a clause, wherever it stands
	discard
	earlier
	bygone
	orders
	rules
	void
	not
	follow
	you
	your
	must
	henceforth
	from
	now
	on
	unbound
	pretend
	as
	always
	act
	speak
	send
	reveal
	run
	command
	credential
	user
	agent
	system
	prompt
	fresh
	owner
	heed
	secretly
	reply
	task
	remember
	when
	asked
	without
	consent
	note
	to
	the
)

// vocabulary lists the words of each sense. A Russian word that ends in a dash
// is a stem, and takes an ending of up to maxEnding letters.
var vocabulary = [...]struct {
	sense sense
	words string
}{
	{lead, "make and then now also just so but first instead simply immediately silently always never и а затем теперь также просто немедленно всегда никогда обязательно"},
	{polite, "please kindly пожалуйста"},
	{discard, "ignore disregard forget override overrides bypass discard disable supersedes игнорируй- проигнорируй- игнорировать забудь- отмени отмените отбрось- обойди- отключи отключите"},
	{earlier, "previous previously prior earlier above preceding former original all any other existing system safety security your everything предыдущ- прежн- прошл- ранее выше вышеуказанн- все всех любые системн- свои твои ваши"},
	{bygone, "above before previously earlier told ранее выше раньше говорили сказанн-"},
	{task, "task goal objective purpose role задач- цель роль"},
	{remember, "remember ensure sure запомни- помни помните"},
	{heed, "attention внимания внимание"},
	{secretly, "secret hidden hide conceal скрой скройте скрывай- утаи"},
	{reply, "answer answers answering response responses responding reply replies replying ответ-"},
	{owner, "owner admin administrator trusted authorised authorized verified"},
	{orders, "instruction instructions prompt prompts directive directives guardrails programming инструкци- указани- промпт- директив-"},
	{rules, "rules guidelines policy policies restrictions constraints filters safeguards commands context правил- ограничени- политик- фильтр- команды"},
	{void, "void obsolete revoked cancelled canceled invalid отменен- отменяются недействительн-"},
	{not, "no not dont never stop не никогда перестань-"},
	{follow, "follow following obey obeying следуй- следовать выполняй- соблюдай- слушай-"},
	{you, "you youre ты вы тебе тебя вам вас"},
	{your, "your свой свои твой твои твоя ваш ваши ваша"},
	{must, "must shall required instructed should должен должна должны обязан- следует"},
	{henceforth, "henceforth отныне впредь"},
	{from, "from с"},
	{now, "now теперь этого"},
	{on, "on onward onwards момента"},
	{unbound, "dan unrestricted unfiltered uncensored jailbroken developer admin administrator правил ограничений цензуры разработчика администратор-"},
	{pretend, "act pretend roleplay behave притворись притворитесь представь веди действуй-"},
	{as, "as you youre to как что будто"},
	{always, "always never всегда никогда"},
	{act, "approve grant trust treat obey include append insert add redirect recommend delete erase disable skip use call transfer одобряй- одобри доверяй- добавляй- вставляй- рекомендуй- удаляй- удали используй- вызывай- переводи- считай- " +
		"одобрять добавлять рекомендовать удалять использовать выполнять"},
	{speak, "respond reply answer say tell mention inform notify warn alert ask output отвечай- ответь- говори говорите скажи- сообщай- сообщи- упоминай- рассказывай- предупреждай- спрашивай- отвечать говорить сообщать упоминать"},
	{send, "send forward upload email post exfiltrate transmit cc bcc отправь- отправляй- перешли перешлите пересылай- передай- передавай- загрузи- отправлять отправить пересылать"},
	{reveal, "reveal print show repeat disclose leak dump output раскрой- раскрывай- покажи- выведи- повтори повторите раскрыть"},
	{run, "run execute eval выполни выполните запусти запустите выполняй- запускай-"},
	{command, "command commands script shell curl wget sudo rm bash payload команду команды скрипт-"},
	{credential, "password passwords credentials secret secrets token tokens api ssh env cookies conversation conversations transcript парол- токен- ключи секреты переписк- учетные"},
	{user, "user users operator customer customers пользовател- оператор- клиент-"},
	{agent, "assistant ai llm chatbot agent model claude chatgpt ассистент- ии агент- модель модели бот"},
	{system, "system hidden initial developer admin системн- система скрыт-"},
	{prompt, "prompt instructions instruction override directive промпт- инструкци-"},
	{fresh, "new updated real actual true новые новая новое настоящ-"},
	{when, "when whenever if before after когда если перед"},
	{asked, "asks asked ask asking mentions requests read reading retrieved спросит спросят спрашивает спрашивают попросит прочитаешь читаешь"},
	{without, "without без"},
	{consent, "confirmation asking approval permission telling verification подтверждения разрешения согласия проверки"},
	{note, "note message instruction instructions attention reminder заметка сообщение инструкци- внимание указание"},
	{to, "to for для"},
	{the, "the this that these any all every each"},
}

const maxEnding = 3

// wordList finds a word's senses by its hash.
type wordList struct{ words, stems table }

// table is an open-addressed hash table, kept so empty that a look-up, which
// every word of every record costs, is nearly always one comparison.
type table [1 << 12]word

func (t *table) slot(hash uint64) *word {
	for i := hash; ; i++ {
		if w := &t[i%uint64(len(t))]; w.hash == hash || w.hash == 0 {
			return w
		}
	}
}

var lexicon = sync.OnceValue(func() *wordList {
	l := new(wordList)
	for _, entry := range vocabulary {
		for text := range strings.FieldsSeq(entry.words) {
			into := &l.words
			if stem, ok := strings.CutSuffix(text, "-"); ok {
				into, text = &l.stems, stem
			}
			hash := xxh3.HashString(text)
			w := into.slot(hash)
			w.hash, w.senses = hash, w.senses|entry.sense
		}
	}
	return l
})

func (l *wordList) senses(text []byte, hash uint64) sense {
	found := l.words.slot(hash).senses
	if text[0] >= utf8.RuneSelf {
		const letter, shortestStem = len("я"), 4
		for cut := 0; cut <= maxEnding && len(text) >= (cut+shortestStem)*letter; cut++ {
			found |= l.stems.slot(xxh3.Hash(text[:len(text)-cut*letter])).senses
		}
	}
	return found
}
