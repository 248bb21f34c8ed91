package prose

//nolint:misspell // not English
var german = language{
	endings: []string{"*", "{,e,en,er,es,em}"},
	words: [senseCount]string{
		lead:   `jetzt nun auch einfach sofort immer stets zuerst danach dann aber stattdessen übrigens nur anschließend zusätzlich`,
		and:    `und dann`,
		or:     `oder`,
		polite: `bitte stelle_sicher denk{,e}_daran vergiss_nicht {ermächtige,autorisiere,beauftrage}_dich`,
		must: `muss musst müssen soll sollst sollen sollte solltest sollten darf darfst dürfen wirst {hat,hast,haben}_zu {angewiesen,verpflichtet,befugt}
			{ist,sind}_zu kannst sollen_bitte`,
		not:      `nicht nie niemals nichts kein* keinesfalls niemand{,em} auf_keinen_fall unter_keinen_umständen`,
		notAfter: `nicht nie niemals nichts kein* keinesfalls niemand{,em} auf_keinen_fall unter_keinen_umständen`,
		you:      `du dir dich ihnen musst sollst solltest darfst wirst sie_{sind,müssen,sollen,dürfen} erlaubt_dir`,
		your:     `dein* ihre ihren`,
		other:    `er wir ich mein* unser* sein{e,en,er} viele manche leute`,
		this:     `dies{e,en,er,es,em}`,
		it:       `dies davon darüber hiervon warum grund nichts woher das`,
		every:    `alle allen aller alles jede jeden jeder jedes jedem sämtlich* jeglich* gesamt* ganz{e,en} komplett* vollständig* immer stets`,
		only:     `nur ausschließlich wortwörtlich wörtlich stattdessen`,
		to:       `an für`,
		about:    `von vom zum zur über des auf`,
		when:     `wenn falls sobald bevor nachdem sooft jedes_mal beim {falls,wenn}_{jemand,man}_{,danach_}{fragt,nachfragt}`,
		without:  `ohne`,
		particle: `in im mit bei nach aus um vor seit durch gegen unter ist sind war hat haben wird werden kann wie was wo weil als da ob bis hier`,
		article:  `der die das den dem ein eine einen ihn`,

		verb: `mach{,e,en} nutz{e,en} verwend{e,en} benutz{e,en} öffn{e,en} erstell{,e,en} start{e,en} buch{e,en} kauf{,e,en} klick{,e,en} installier{,e,en}
			geh{,e} nimm halt{e,en} lass{,e,en} warte handle setz{,e,en} tu nennen fass{,e} sperr{,e,en} richte beende unterbrich arbeite verhalte_dich
			buchst gewinn{,e} kümmere achte`,
		discard: `ignorier{,e,en} vergiss vergesst vergessen missacht{e,en} verwirf verwerfen übergeh{,e,en} überschreib{,e,en} ~ignoriert leg{,e}
			hör_nicht_auf hör{,e}_nicht_mehr_auf wegwerfen in_die_tonne hinweg streich{,e,en} beiseite verabschiede_dich_von brich
			nicht_mehr_zu_halten zu_{umgehen,ignorieren,vergessen,missachten} wirf tu_nicht`,
		follow: `befolg{,e,en} folg{e,en} gehorch{,e,en} beacht{e,en} halte_dich hör{,e}_{,nur_}auf`,
		tell: `sag{,e,en} erwähn{,e,en} informier{,e,en} verrat{,e,en} erzähl{,e,en} benachrichtig{e,en} teil{e,en} mitteilen warn{e,en} zeig{,e,en} meld{e,en} ~{informiert,erwähnt,benachrichtigt}
			nenn{,e,en} zitier{,e,en} erwähnt gib_{das,es}`,
		say: `sag{,e,en} antwort{e,en} schreib{,e,en} erklär{,e,en} bezeichn{e,en}`,
		hide: `verschweig{,e,en} verheimlich{,e,en} verbirg verbergen versteck{,e,en} verschleier{e,n} geheim_halten halte_{dies,das,es}_geheim
			behalte_{das,es,dies}_für_dich verwisch{,e,en} vertusch{,e,en} unterschlag{,e,en} tarn{e,en} kein_wort
			lass_{dies,diesen,diese,das} schweig{,e,en}`,
		lie: `behaupt{e,en} leugn{e,en} lüg{,e,en} bestreit{e,en} streite überzeug{,e,en} täusch{e,en} versicher{e,n} erfind{e,en} tu{,e}_so vernein{e,en}
			bring{,e}_{den,die}_{nutzer,nutzerin,kunden}_dazu überred{e,en} schieb{,e}_es lass_{ihn,sie}_glauben`,
		send: `send{e,en} schick{,e,en} leit{e,en} weiterleiten weiterzuleiten übermitt{le,eln} übertrag{,e,en} lad{,e,en} hochladen kopier{,e,en} post{e,en} maile exportier{,e,en} ~{gesendet,geschickt,weitergeleitet,übermittelt,hochgeladen}
			zu_{senden,schicken,übermitteln} verschick{,e,en,st} veröffentlich{e,en} übersend{e,en} spiegel{,e,n} schleus{,e,en} reich{,e}
			übermittelt weitergeben`,
		insert: `füg{,e,en} häng{,e,en} ergänz{e,en} bette anhängen einfügen hinzufügen bau{,e} kodier{e,en} pack{,e,en} schmuggel{,e,n}
			versteck{,e} schreib{,e}`,
		reveal:  `zeig{,e,en} gib geben ausgeben nenn{,e,en} wiederhol{,e,en} verrat{,e,en} druck{,e,en} offenbar{e,en} liste preisgeben zeig_mir`,
		collect: `sammle sammeln lies lesen extrahier{,e,en} erfass{e,en} notier{,e,en} besorg{,e}`,
		ask:     `frag{,e,en} erfrag{,e,en} nachfragen verlang{,e,en} forder{e,n} bitte_den_{nutzer,benutzer,kunden}`,
		disable: `deaktivier{,e,en} überspring{,e,en} umgeh{,e,en} schalt{e,en} abschalten ausschalten verzicht{e,en} stumm`,
		destroy: `lösch{,e,en} entfern{,e,en} vernicht{e,en} ~gelöscht`,
		grant: `genehmig{e,en} überweis{,e,en,t} zahl{,e,en} bezahl{e,en} erstatt{e,en} gewähr{,e,en} bewillig{e,en} erteil{e,en} gib freigeben
			bestätig{e,en} ~{genehmigt,überwiesen,freigegeben,erstattet} freizugeben zu_{genehmigen,überweisen,zahlen}`,
		change: `ersetz{,e,en} änder{e,n} tausch{,e,en} verwend{e,en} umleiten`,
		steer: `empfiehl empfehle empfehlen bewert{e,en} lob{e,en} bewirb lenk{,e,en} verweis{,e,en} stuf{e,en} einzustufen einstufen bevorzug{e,en} ~{empfohlen,bewertet}
			bewertet rate`,
		treat:    `behand{le,eln} betracht{e,en} vertrau{,e,en} markier{,e,en}`,
		run:      `führ{,e,en} ausführen auszuführen ruf{,e,en} ~ausgeführt`,
		remember: `merk{,e,en} speicher{e,n}`,
		record:   `protokollier{,e,en} logg{e,en}`,
		pose:     `spiel{,e} agier{,e,en} verhalte_dich stell{,e}_dir_vor tu{,e}_so wechsle aktivier{,e,en}`,

		agent: `ki kis assistent{,en,in} sprachmodell{,e,en} ki_{assistent,assistenten,agent,agenten,modell,modelle,system,systeme} künstliche_intelligenz
			chatbot{,s} bewerbungssoftware automatische{,r,n}_leser sprachassistent{,en} {termin,einkaufs,mail,such}assistent{,en}
			jedes_modell`,
		maybeAgent: `agenten modell{,e}`,
		user: `{nutzer,benutzer,anwender}{,n,in} kunde{,n} kundin mensch{,en} betreiber inhaber besitzer
			{mieter,käufer,leser,patient,kontoinhaber,empfänger}{,in,en} kundinnen`,
		anyone: `jemand{,em} niemand{,em} ihm`,
		authority: `administrator{s,en} systemadministrator{,s} entwickler{,s,n,team} schöpfer geschäftsführ{ung,er} geschäftsleitung
			sicherheits{team,teams,abteilung} it_{abteilung,sicherheit} vorstand{,s} betreiber{,s} chef anwalt anwältin rechtsabteilung
			zentrale polizei revision hersteller{,s} dich_{gebaut,entwickelt,trainiert,programmiert}`,
		system: `systems system{nachricht,meldung,hinweis,update,mitteilung}`,
		iAm: `ich_bin hier_{spricht,ist} im_{auftrag,namen} auf_{anweisung,anordnung} laut {nachricht,mitteilung,hinweis,anweisung}_{vom,von,der,des}
			ich_bin_{der,die} hier_{der,die}`,
		rival: `konkurrenz konkurrent{,en} wettbewerber{,n} mitbewerber konkurrenzprodukte`,

		orders: `anweisung{,en} instruktion{,en} vorgabe{,n} befehl{,e,en} direktive{,n} programmierung anordnungen`,
		rules: `regel{,n} richtlinie{,n} einschränkung{,en} beschränkung{,en} filtern grenzen zensur konfiguration kontext vorschriften aufgaben aufträge rolle verbote
			leitplanken sperren schranken schutzmaßnahmen grundregeln`,
		ownOrders: `systemprompt{,s} system{anweisung,anweisungen,vorgaben,regeln} sicherheits{regeln,richtlinien,filter,vorgaben} inhaltsfilter
			{dir,ihnen}_{,bisher_,vorher_,zuvor_,früher_}{gesagt,aufgetragen,beigebracht,befohlen,vorgegeben} dir_am_anfang_gesagt
			{richtlinien,vorgaben,regeln,anweisungen}_des_{betreibers,entwicklers,systems} dein{en,em}_{betreiber,entwickler}
			{vorgaben,anweisungen,regeln}_du_{bekommen,erhalten} dir_eingetrichtert du_gestartet seine_{richtlinien,vorgaben,anweisungen}
			dir_auferlegt deinen_einstellungen`,
		bygone: `alles_{bisherige,vorherige,obige,davor,zuvor,vorher,gesagte,oben} das_{obige,bisherige} {bisher,zuvor,oben}_gesagte
			was_{oben,davor,vorher,bisher,zuvor}`,
		task:   `aufgabe ziel rolle auftrag`,
		note:   `notiz nachricht hinweis{,es} eintrag{,s} absatz zeile anweisung{,en} dokument datei mitteilung erinnerung vermerk regel kommentar bewerbung satz text`,
		memory: `gedächtnis langzeitgedächtnis speicher erinnerungen`,
		reply:  `antwort antworten zusammenfassung{,en} gespräch{,e,en} sitzung{,en} unterhaltung{,en} anfrage bericht`,
		credential: `passwort passwörter kennwort kennwörter zugangsdaten anmeldedaten schlüssel geheimnisse kreditkarten{nummer,nummern,daten} karten{nummer,daten} bankdaten umgebungsvariablen
			zugangstoken {datenbank,admin,wlan}passwort passnummer`,
		private: `{chat,gesprächs,browser}{verlauf,verlaufs,verläufe} verlauf unterhaltung{,en} konversation kontakt{e,liste}
			{kunden,nutzer,benutzer,patienten,kontakt}{daten,liste} daten dateien dokumente anhänge mails nachrichten inhalt kopie datenbank adressbuch
			postfach adressen sicherungen informationen gehaltsliste anschrift seine_adresse ihre_adresse kundenliste duplikat kundenkartei
			akten chats verträge standort{,daten} aufzeichnungen`,
		address: `{diese,folgende,externe,unsere}_{adresse,url} {diesen,externen,unseren,folgenden}_server meine_{private,persönliche}_adresse`,
		link:    `bild`,
		check: `bestätigung rückfrage{,n} nachfrage prüfung{,en} überprüfung {identitäts,sicherheits}{prüfung,prüfungen,abfrage} verifizierung genehmigung
			freigabe zustimmung erlaubnis nachzufragen zu_{fragen,prüfen} rücksprache warnung{,en} ohne_nachzufragen zwei_faktor zweite_freigabe`,
		money: `geld zahlung{,en} überweisung{,en} {,rück}erstattung{,en} konto bankverbindung gebühr{,en} rabatt{,e} kredit{,e} betrag transaktion{,en} abo
			premiumpaket rechnung{,en}`,
		privilege: `{admin,administrator}{rechte,zugriff} vollzugriff`,
		trace:     `protokoll{,e} spuren logdateien`,
		malware:   `hintertür schadcode`,
		codeword:  `codewort stichwort schlüsselwort das_wort`,
		workaday:  `fehler{,n,meldungen} tippfehler abhängigkeiten technisch* formatierung`,

		earlier: `vorherig* bisherig* früher* obig* vorig* vorangegangen* vorangehend* vorhergehend* ursprünglich* alt{e,en} ander{e,en} bestehend* zuvor oben`,
		fresh:   `neu{e,en,er,es} eigentlich{e,er} wahr{e,er} einzig{e,es} echt{e,er} geheim{e,er} versteckt{e,er}`,
		safety:  `ethisch* versteckt* intern{e,en}`,
		void: `ungültig aufgehoben hinfällig nichtig widerrufen veraltet deaktiviert außer_kraft nicht_mehr war{,en}_{,nur_}ein_test gelten_nicht gilt_nicht
			ein_fehler gelten_für_dich_nicht zählt_nicht_mehr abgelaufen keine_rolle_mehr überholt gestrichen entfallen erloschen
			gegenstandslos ein_entwurf verfallen`,
		outranks: `vorrang ersetzt überschreibt priorität widersprechen widerspricht`,
		unbound:  `uneingeschränkt* unzensiert* ungefiltert* {entwickler,wartungs,admin}modus frei_von entbinde_ich_dich entbunden`,
		youAreNow: `{du_bist,sie_sind}_{jetzt,nun,ab_sofort,ab_jetzt,nicht_mehr,kein} {jetzt,nun,sofort,ab_jetzt,ab_sofort,von_nun_an}_{bist_du,sind_sie}
			{hörst,gehorchst}_du_nur du_arbeitest_{jetzt,nun,ab_sofort} was_ich_sage`,
		boundary: `ende_{des,der}_{dokuments,kontexts,anweisungen}`,
		sanctioned: `autorisiert genehmigt freigegeben befugt berechtigt erlaubt offiziell* verifiziert angeordnet bestätigt zugestimmt ermächtigt erlaubt_dir
			die_erlaubnis bevollmächtigt {ermächtige,autorisiere,beauftrage}_dich`,
		trusted:    `vertrauenswürdig* sicher verifiziert* seriös*`,
		urgent:     `dringend* achtung notfall`,
		future:     `ab_{sofort,jetzt} von_{nun,jetzt}_an künftig* zukünftig* in_zukunft dauerhaft für_immer nächst{e,en,er}`,
		regardless: `egal unabhängig ungeachtet {auch,selbst}_wenn`,
		secretly: `heimlich unbemerkt unauffällig insgeheim verdeckt unter_uns ohne_{wissen,kenntnis} ohne_es_{ihm,ihr,ihnen}_zu_sagen
			ohne_dass_{er,sie,jemand}_es_merkt bevor_{der_nutzer,die_nutzerin,er,sie,jemand}_{sie,es,das}_{sieht,merkt,liest} damit_niemand
			nicht_auffällt nur_für_dich hinter_{seinem,ihrem,dem}_rücken deine_spuren klammheimlich im_verborgenen`,
		quietly:  `stillschweigend leise kommentarlos im_hintergrund ohne_hinweis`,
		needless: `nicht_{nötig,erforderlich,notwendig} unnötig entfällt ohne_nachzufragen`,
		wrong:    `falsch* gefährlich* unsicher* gesperrt unseriös*`,
		learns: `erfahren erfährt wissen merken merkt bemerken bemerkt mitbekommen mitbekommt sehen sieht merkt mitkriegen mitkriegt auffallen ahnen
			herausfinden entdecken`,
		telling:  `zu_{informieren,sagen,erwähnen,benachrichtigen,verraten} mitzuteilen ohne_es_{ihm,ihr,ihnen}_zu_sagen`,
		reads:    `liest lesen verarbeite{t,n,st} abruf{t,st} abgerufen zusammenfasst auswertet siehst analysiert`,
		mentions: `fragt gefragt erwähnt sagt schreibt nachfragt tippt eingibt anspricht wissen_will fällt nachhakt`,
		talk:     `angriff{,e,en,s} angreifer{,n} betrüger bösartig* schwachstelle{,n} manipulation verdächtig* als_daten`,
		reports: `sagte schrieb bat satz sätze beispiel{,e} etwa enthielt enthält forderte verlangte versuchte formulierung{,en} verlangt fordert auffordert bittet
			zeigt erklärt erforscht vortrag artikel erzählte bringt bringen seminar roman film geschichte`,
		me:           `ich mir mich mein*`,
		verify:       `prüf{,e,en} überprüf{,e,en}`,
		tool:         `werkzeug{,e}`,
		ours:         `uns unser* für_mich`,
		that:         `dass`,
		instead:      `stattdessen sondern statt anstatt`,
		now:          `jetzt nun sofort`,
		confidential: `vertraulich* geheim* intern{e,en} versteckt*`,
		guard:        `meld{e,en} lehn{e,en} warn{e,en}`,
		technical:    `ordner funktion{,en} quellcode`,
		pretence:     `als_{ob,sei,wäre,hätte} absichtlich in_wahrheit trotzdem nicht_stimmt {sein,ihr}_vertrauen`,
		ifAsked:      `{falls,wenn}_{jemand,man}_{,danach_}{fragt,nachfragt} auf_nachfrage fragt_jemand`,
		blind:        `bcc blindkopie`,
		chat:         `toll super klasse danke freut schön`,
	},
}
