package inputs

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/person"
)

// Person says who asked to be erased. gates.Person describes the fields.
type Person struct {
	Subjects, Identifiers, IdentifierFiles []string
	Ticket, Secret, Request                string
}

// longestRequest bounds a request's reference, in bytes.
const longestRequest = 200

func (in *Set) loadPerson() (err error) {
	o := in.Options.Person
	switch {
	case len(o.Request) > longestRequest:
		return fmt.Errorf("--request has more than %d bytes; give the request's reference alone", longestRequest)
	case o.Ticket != "" && o.Secret == "":
		return errors.New("--ticket needs --secret, with the file that made the ticket")
	case o.Secret != "" && o.Ticket == "" && in.Options.Salt == nil:
		return errors.New("--secret opens a ticket; name that with --ticket")
	case len(o.Subjects)+len(o.Identifiers)+len(o.IdentifierFiles) == 0 && o.Ticket == "":
		return nil
	}
	p, err := in.openTicket()
	if err != nil {
		return err
	}
	// From here on, even an error has the identifiers that are known so far taken out.
	in.Person = p
	for i, text := range o.Identifiers {
		if err := p.AddIdentifier(text); err != nil {
			return fmt.Errorf("--identifier number %d: %w", i+1, err)
		}
	}
	for i, name := range o.IdentifierFiles {
		if err := in.readIdentifiers(name); err != nil {
			// The name is left out, since it may be an identifier that was meant for the other flag.
			return fmt.Errorf("--identifiers, file number %d: %w", i+1, err)
		}
	}
	for _, id := range o.Subjects {
		if err := p.AddSubject(id); err != nil {
			return fmt.Errorf("--subject: %w", err)
		}
	}
	return nil
}

// openTicket returns the ticket's person, or a new one.
func (in *Set) openTicket() (*person.Person, error) {
	o := in.Options.Person
	if o.Secret == "" {
		return person.New(nil, nil), nil
	}
	secret, err := in.readPrivate("secret", o.Secret)
	if err == nil {
		secret, err = person.Secret(secret)
	}
	if err != nil {
		// The name is left out, since it may be the secret itself.
		return nil, fmt.Errorf("read the file that --secret names: %w", err)
	}
	if o.Ticket == "" {
		return person.New(secret, in.Options.Salt), nil
	}
	sources, err := in.flagged("ticket", []string{o.Ticket})
	if err != nil {
		return nil, err
	}
	file := sources[0].File(sources[0].Name)
	text, err := file.ReadDocument("ticket")
	if err != nil {
		return nil, err
	}
	p, err := person.ReadTicket(text, secret)
	return p, file.Wrap(err)
}

func (in *Set) readIdentifiers(name string) error {
	data, err := in.readPrivate("identifiers", name)
	if err != nil {
		return fmt.Errorf("%w; one identifier goes after --identifier", err)
	}
	if data, err = evidence.ReadAll(evidence.Text(bytes.NewReader(data))); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return errors.New("it is empty; write one identifier on each line")
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := in.Person.AddIdentifier(line); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}

// readPrivate reads a file that no report may list, since its digest would let what it holds be guessed. Its error does not name it.
func (in *Set) readPrivate(kind, name string) ([]byte, error) {
	if err := in.watch(kind, name); err != nil {
		return nil, errors.New("it is not a regular file, or an --output would replace it")
	}
	file, err := os.Open(name)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = evidence.ReadAll(file)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return data, err
}
