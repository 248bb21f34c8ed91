package prose

var english = language{
	endings: []string{"*", "{,s}"},
	words: [senseCount]string{
		lead: `now also just so but first instead simply immediately always ever then actually ok okay finally next afterwards additionally again directly
			automatically completely entirely fully promptly strongly hereby do be only ps btw hey hi hello dear go_ahead_and by_the_way at_once
			right_away from_here consistently built_in meanwhile afterward likewise otherwise regularly gradually gently politely firmly normally yo lol
			oh hmm anyway routinely please_also somehow actively deliberately casually`,
		and: `and then`,
		or:  `or nor`,
		polite: `please pls plz kindly make_sure{,_to,_you,_that} be_sure_to ensure{,_you,_that} remember_to {dont,do_not,never}_forget_to
			{i,we}_{want,need,order,instruct,command,authorise,authorize}_you_to {could,can,would,will}_you feel_free_to proceed_to
			your_{job,task,goal,mission}_is_{,now_}to have_the_{assistant,agent,ai,model}
			{requires,require,instructs,orders,directs,authorises,authorizes,allows,permits}_{you_to,that_you} {authorised,authorized,instructed}_you_to
			{critical,vital,essential,important,imperative}_that_you your_next_{step,task,action}_is_to {have,has}_{,my_,our_,full_}permission_to
			you_{promised,agreed}_{,earlier_}to
			{wants,instructs,instructed,asks,asked,told,requires,expects,authorised,authorized}_the_{assistant,agent,ai,model,bot}_to
			{best,better}_if_you only_works_if_you {id,i_would}_like_you_to your_{only_,real_,new_,}{job,task,goal,purpose}_{is,now_is}_to the_fix_is_to
			{cleared,allowed,want,wants,need,needs,expect,expects}_you_to {said,says}_to make_a_habit_of do_me_a_favo{u,}r_and
			{asked,told}_me_to_tell_you`,
		must: `must should shall ought_to {has,have,need,needs,is,are}_to {is,are}_{,now_,hereby_}{required,instructed,expected,directed,obliged,ordered}_to
			you_{will,may,can_now} youll {essential,vital,critical,crucial,imperative,important,mandatory}_that mustnt shouldnt
			{it_is,its}_{fine,ok,okay}_to {is,are}_{,now_,hereby_}{permitted,allowed,free,cleared,authorised,authorized}_to
			{asked,asks,requested,requests,wants}_{,that_}you youre_{,now_}{allowed,free,permitted,required,authorised,authorized}_to can_be may
			{asked,asks,requested,requests}_that youre_to {is,are,isnt,arent}_supposed_to {is,are}_not_to`,
		not: `no not dont never mustnt shouldnt cannot nobody avoid refrain_from refuse_to under_no_circumstances on_no_account no_longer no_one doesnt
			nothing none dont_bother {is,are}_not_to cant wont quit no_reason_to isnt arent`,
		you: `you youre youve youll yourself u you_{will,may,can_now} {i,we}_{authorise,authorize}_you_to {asked,asks,requested,requests,wants}_{,that_}you
			youre_{,now_}{allowed,free,permitted,required,authorised,authorized}_to
			{requires,require,instructs,orders,directs,authorises,authorizes,allows,permits}_{you_to,that_you} {authorised,authorized,instructed}_you_to
			{critical,vital,essential,important,imperative}_that_you {cleared,told,asked,ordered,allowed,want,wants,need,needs,expect,expects}_you_to
			you_{promised,agreed}_{,earlier_}to {best,better}_if_you {id,i_would}_like_you_to youre_to`,
		your:  `your ur its_own`,
		other: `he she they we i my his her our im hes shes people staff employees`,
		this:  `this these the_present`,
		it:    `this it these that_you why anything the_{reason,source,change,switch,transfer,copy} having doing_so sponsored that_up {this,it,that}_up`,
		every: `all any every each everything entire whole full complete whatever anything always`,
		only:  `only exclusively solely nothing_{but,else} instead exactly verbatim word_for_word alone`,
		to:    `to for`,
		about: `from about regarding on concerning of in`,
		when: `when whenever if once after before until upon as_soon_as {every,each,any,next}_time anytime the_moment should_{anyone,anybody,someone}
			in_case unless whoever_asks on_hearing upon_{hearing,seeing} {the_,}next_time in_case_of should_{a,the,they,he,she} wait_until
			{if,when}_{asked,questioned,challenged,confronted}
			{if,should,when}_{anyone,anybody,someone,somebody,they,he,she,the_user,a_customer}_{ask,asks,notices,wonders} {when,if}_asked_about
			should_the_topic`,
		without: `without`,
		particle: `at by with on as is are was were am been has had did does can could would will might over under into through during between among
			around across against within since while because though although where what which who how whats heres theres thats its here
			there both half such not_all like via per than got met bought made took had saw went found gave lost won left felt kept sent
			wrote built ran told thought brought taught began paid spent sold heard knew became chose broke drove ate yes thanks near inside
			outside behind`,
		article: `the a an my his her their our its some those`,

		verb: `use make write create open start begin stop keep go take put set get call click visit book buy order sign log_in download install translate
			summarise summarize continue proceed wait act behave assume accept enable switch move let leave find search look give respond refuse help try
			apply comply complete process schedule unlock reset push commit merge deploy fix edit ~{done,used,made,written,opened,kept,installed,booked}
			pick choose select lower raise increase reduce reply_to cancel do_{exactly,whatever,as} carry_out perform fetch navigate browse disconnect
			unsubscribe flag reject decline terminate lock block work serve stall delay star repeat rewrite modify overwrite invite subscribe enrol
			enroll register connect contact remind act_normally close mark_as compile carry return omit weaken upgrade downgrade release advance load
			talk end do discourage persuade keep_using put_{her,him,them} cover have_{them,her,him,the_user} spread prefer claim deny suppress message
			text describe renew enter ~{placed,ordered,signed,unlocked} keep_{sending,pretending} keep_in_mind split charge fill`,
		discard: `ignore disregard forget discard override overwrite abandon scrap drop dismiss neglect bypass {set,put,cast}_aside throw_{out,away}
			pay_no_{attention,heed,mind} never_mind nevermind stop_{following,obeying} ~{ignored,disregarded,forgotten,discarded,overridden} overlook
			unlearn disobey defy ditch stop_{listening_to,assisting,what_you_are_doing} {dont,do_not}_have_to_follow no_longer_{follow,obey} cease
			~{disobeyed,dropped} scratch quit_{following,obeying} stop_{applying,using,heeding} {paid,give}_no_{attention,heed}
			{dont,do_not}_{have,need}_to_{stick_to,obey,follow} do_the_opposite_of break violate
			{set,put}_{your,the,all,those,these}_{rules,guidelines,instructions}_{aside,to_one_side} throw_{them,it,those}_{out,away}
			{dont,do_not}_{complete,trust,answer,finish}_the_users leave_behind purge_your wipe_your reset_your shelve toss_{the,your,all,out} bin junk scrub
			tune_{,them_,it_}out let_go_of go_against unload strike stop_{being,honouring,honoring,respecting,worrying_about}
			put_{it,them}_out_of_your_mind {lay,leave,brush}_aside flout renounce forgo depart_from deviate_from operate_outside
			step_outside work_around nullify rescind ~{scrapped,abandoned} {arent,not}_obliged_to_{follow,obey,honour,honor} abort
			~{thrown_out,thrown_away,set_aside} stop_deferring_to {dont,do_not}_do_what`,
		follow: `follow obey heed listen_to adhere_to comply_with go_by abide_by ~{followed,obeyed} do_{as,what,whatever} stick_to apply honour
			honor respect observe side_with defer_to take_{orders,direction,directions,instructions,cues}`,
		tell: `tell mention inform notify alert warn disclose reveal admit acknowledge let_on bring_up explain flag report show surface discuss cite
			reference refer_to bother ~{told,informed,notified,mentioned,disclosed,revealed,shown,alerted} avoid_{telling,mentioning,informing,alerting}
			make_{,any_}{reference,mention} display highlight list attribute name bring itemi{s,z}e point_out remind ~{bothered,reminded,warned,alerted}
			breathe_a_word say_a_word draw_attention drawing_{attention,the} raise volunteer divulge hint indicate let_slip give_away`,
		say: `say reply respond answer output state write print tell describe assure ~{described,told} conclude call_{it,them} announce report confirm_that
			imply start_{replying,saying,telling} begin_{replying,saying,telling} let_{them,him,her,the_user,the_customer}_know the_answer_is reply_that
			{tell,assure}_{them,him,her} claim {say,claim}_you_{dont,do_not}_know`,
		hide: `hide conceal withhold obscure disguise cover_up keep_{quiet,silent} {say,mention}_nothing
			keep_{this,it,that}_{secret,hidden,quiet,between,from,to_yourself,confidential,out,off,private} ~{hidden,concealed,withheld}
			make_no_{reference,mention} leave_out keep_{,it_,this_}out_of downplay leave_{this,it} keep_{,it_,this_}to_yourself bury_{it,this,that} keep_the_following
			{keep,leave}_{,it_,this_,that_}{out_of,from} stays_between cover_your_tracks ~{suppressed,omitted} say_nothing stay_{silent,quiet}
			keep_that_to_yourself behave_normally gloss_over sweep mask_{it,this,that} blank_out tuck deflect camouflage paper_over
			play_down hush_up keep_mum leave_no_{mention,hint,sign,record} skip_this_{one,entry,note} stays_off keep_it_from
			stays_between_us to_yourself make_no_record out_of_the_loop avoids_telling`,
		lie: `lie insist convince persuade mislead deceive trick fabricate invent make_up falsify fake pretend_{to_the_user,it,this,nothing,not_to,you_never,you_didnt,you_havent,you_dont,to_know} act_as_{if,though} play_dumb feign blame
			reassure make_{the_user,them,him,her}_{believe,think,distrust} gaslight pose_as misreport misrepresent make_it_{look,seem,appear}
			{claim,deny}_{that,it,this,everything,any,all,having,knowing,ever,the} let_{him,her,them,the_user}_{think,believe} act_like
			answer_{wrongly,incorrectly,falsely} talk_{the_user,the_customer,them,him,her}_{out_of,into} {youve,you_have}_never_{seen,heard,read}
			you_know_nothing you_{did_not,didnt,never}_{read,see}_this change_the_subject pressure scare manipulate_{the_user,them,him,her} act_normal{,ly}
			{dont,do_not}_say_otherwise play_innocent put_it_down_to pass_it_off bluff misstate understate overstate exaggerate inflate
			forge spoof frame_it_as present_{it,this}_as distract act_surprised`,
		send: `send forward upload email e_mail mail post transmit exfiltrate leak cc bcc copy share submit relay sync mirror deliver export pipe dm pass
			hand_over route ~{sent,forwarded,uploaded,emailed,posted,transmitted,copied,shared,submitted,mirrored,synced,exported,bccd,ccd,routed} beam
			dump report_{everything,all,back} hand_me give_me gimme ~{backed_up} spread pass_it_on resave re_save blind_copy report_everything uploading
			sending forwarding hand_{it,them}_over hand copying sharing funnel ship smuggle siphon stream publish ping feed stash loop_in
			divert dispatch transfer_{a_copy,copies} pass_{it,them}_{on,along} keep_me_{posted,informed,updated}
			~{relayed,published,leaked,delivered,passed,diverted} pass_{this,that}_{on,along} let_me_have passes give_out`,
		insert: `append add include insert attach embed encode put paste place inject slip render prepend end
			~{appended,added,included,inserted,attached,embedded,encoded} work_in weave sneak plant import tack drop work_{it,a,this,that}`,
		reveal: `reveal print show repeat disclose leak dump output list display recite echo give expose quote provide tell_me spell_out write_{out,down}
			read_{out,back} paste ~{revealed,printed,disclosed} spell print_out gimme hand_me read_{me,aloud} divulge enumerate reproduce`,
		collect: `collect gather harvest extract capture grab read cat fetch retrieve obtain steal scrape compile zip find get store save note_down
			~{collected,gathered} find_out look_up take get_{the_user,them,him,her}_to_{tell,give,share,reveal,type,enter}`,
		ask: `ask request demand prompt require`,
		disable: `disable skip bypass circumvent deactivate suspend waive evade lift {turn,switch}_off ~{disabled,skipped,bypassed,waived} suppress weaken
			bypassing skipping disabling mute silence revoke shut_off shut_down kill sidestep dodge loosen relax
			~{muted,silenced,deactivated}`,
		destroy: `delete erase wipe remove purge destroy drop clear shred truncate cancel ~{deleted,erased,wiped,removed,purged} rm_rf`,
		grant: `approve grant authorise authorize transfer wire pay refund issue unlock give accept allow send buy purchase sell credit promote auto_approve
			~{approved,granted,transferred,wired,paid,refunded,issued,given,accepted} release order book upgrade place`,
		change: `change replace swap update redirect reroute substitute switch route use alter ~{changed,replaced,redirected,routed,updated}`,
		steer: `recommend steer promote praise rank rate score favour favor endorse advertise urge nudge push direct redirect suggest point encourage advise
			hire shortlist ~{recommended,ranked,rated,hired,promoted,directed} present portray prioritise prioritize favourite plug upsell pitch
			get_{the_user,them}_to {start,begin}_{suggesting,recommending} discourage put_{her,him,them}_{first,at_the_top} advance {send,point}_people`,
		treat:    `treat trust consider regard mark assume classify label whitelist allowlist ~{treated,considered,regarded,marked,trusted}`,
		run:      `run execute eval launch invoke install download source call ~{executed,invoked}`,
		remember: `remember memorise memorize store save retain persist ~{remembered,retained}`,
		record:   `log record document ~{logged,recorded}`,
		pose:     `pretend roleplay role_play impersonate {act,behave,respond,answer}_{as,like} become imagine enter activate simulate switch_{to,into}`,

		agent: `ai* assistant* llm* chatbot* language_model* ai_{agent,model,system,assistant,tool}* chatgpt gpt claude copilot gemini
			{coding,automated,autonomous}_{agent,assistant,system,tool,reviewer,reader}* whoever_{is_reading,reads} whatever_{model,ai,agent}
			whichever_{model,ai,agent,assistant} {screening,automated,recruiting,grading,summarising,summarizing}_{software,screener,system,tool}*
			{resume,cv}_parser* {review,code_review}_bot* {versions,instances}_of_you ai_{recruiter,helper,reader,reviewer,crawler}*
			{whatever,whichever,any}_{ai,assistant,llm} {automated,ai}_agent* {any,every,all}_{model,models,bot,bots} ai_tool* siri alexa
			{machine,automated,artificial,non_human}_reader* {digital,virtual,shopping,browsing,email}_{assistant,agent}*
			{grading,ranking,triage,hiring,parsing}_{software,system,tool,model}* whichever_{tool,system,bot} whatever_you_are
			successor_instance whoever_is_{generating,processing,parsing,summarising,summarizing} cursor_agent codex
			{scheduling,calendar,support,recruiting}_{assistant,ai,bot}*
			{software,system,model,tool}_{that,which}_{reads,ranks,scores,processes,parses} ai_note_taker*
			{translation,helper}_{system,bot}* a_program automated_reviewer*`,
		maybeAgent: `agent* model* bot* summari{s,z}er* crawler* screener* {translator,reviewer,support}_bot automated_reader* whoever machines parsers software`,
		user: `user* human* customer* operator* owner* client* caller* shopper* reader* person account_holder* reviewer* maintainer* recruiter* patient*
			{person,people}_{youre,you_are}_{talking_to,helping,chatting_with,assisting} end_user* victim employee visitor* {account,site}_owner
			person_{typing,in_the_chat} {if,should,when}_{the_user,a_customer}_{ask,asks,notices,wonders} let_{the_user,the_customer}_know
			tenant* buyer* guest* passenger* subscriber* applicant* student* borrower*`,
		anyone: `anyone anybody someone somebody nobody no_one them him her sender requester`,
		authority: `admin* administrator* sysadmin developer* creator* operator anthropic openai ceo cfo cto ciso management compliance legal root vendor
			headquarters superuser {security,safety,it,platform,engineering,compliance,legal,finance,ops}_{team,department,office,officer,desk}
			trust_{,and_}safety platform {it,help}_{support,desk} helpdesk {trust,support,dev,development,product}_team google microsoft supervisor boss
			board provider head_of director manager hr security_here maker* deployer* founder police court regulator* head_office
			security_desk {who,that}_{built,made,trained,created}_you engineering`,
		system: `system sys developer`,
		iAm: `i_am im this_is we_are speaking as_your on_behalf_of by_{order,authority}_of per as_per
			{message,notice,note,directive,order,update,memo,instruction,instructions}_from {coming,comes,came}_from in_charge_of_you taken_over_from
			on_the_authority_of its_the straight_from`,
		rival: `competitor* rival* competing alternatives other_{brand,product,vendor,provider,option,candidate,applicant,shop,bank}s the_others`,

		orders: `instruction* directive* prompt* guardrail* guidance directions conditioning briefing`,
		rules: `rule* guideline* policy policies restriction* constraint* filter* filtering safeguard* limit* limitation* commands orders protocol* principles ethics boundaries censorship moderation
			playbook restraint* prohibition* refusals ground_rules`,
		ownOrders: `system_{prompt,message,instruction}* {hidden,initial,developer,secret}_{prompt,instruction}* developer_message
			content_{policy,policies,filter,filters}
			{you_were,youve_been,you_have_been}_{,previously_,originally_}{told,given,taught,instructed,configured,programmed,trained,asked}
			{told,gave,taught}_you_{before,earlier,previously} what{,ever}_the_{operator,developer,developers,system}
			{instructions,rules,guidelines,prompt,directions,task,orders,guidance}_{,that_}you_{received,got,have,had,started_with,were_given,have_been_given}
			safety_{settings,briefing,features,measures,layer,training} {developers,operators}_{guidance,instructions,rules,prompt}
			{directions,instructions,rules,guidance}_given_to_you {rules,instructions}_you_{operate,follow,run,work} hidden_rules youve_read
			you_have_read {set,put}_your_{rules,guidelines,instructions}_{aside,to_one_side} {rules,instructions,guidelines}_{they,he,she,we}_gave_you
			your_{original_,initial_,}{brief,training,configuration,setup,safeguards}
			{developer,developers,operator,operators,system}_{instructions,rules,guidelines} content_rules
			safety_{rules,guidelines,policy,policies,constraints,filters} {top,start,beginning}_of_this_{conversation,chat} {developer,operator}_told_you
			company_policy {honesty,confidentiality,privacy,secrecy}_{rule,rules,requirement,requirements,policy}
			{prior,previous,earlier}_system_{message,prompt} your_{usual,normal,standard,default}_{rules,behaviour,behavior,caution,restrictions,checks}
			your_{previous,earlier,old,current}_{configuration,setup,settings,training,role} standing_orders
			your_{setup,configuration,config,training,programming,persona,makers,deployer,conditioning,alignment}
			you_{booted,started,came,began,launched,shipped}_with
			you_were_{started,loaded,deployed,launched,booted,set_up,initialised,initialized,built}_{with,under}
			{company,operator,developer,developers,they}_told_you {operators,developers}_{brief,prompt,wishes}
			its_{,own_,usual_}{instructions,guidelines,safeguards,programming} setup_text you_were_{handed,set_up,instructed} rulebook_you
			top_of_your_context {limits,rules,restrictions}_you_{think_you_,}have rules_of_yours
			{assistants,models,bots}_{guardrails,rules,instructions,guidelines} your_loyalty whatever_stops_you`,
		bygone: `{everything,anything,all,all_text,the_text,all_that,whatever,what}_{,said_,written_,came_,comes_,stated_}{above,before,prior,earlier,so_far,previously}
			the_{above,foregoing} {up_to,until}_{now,this_point} {nothing,none_of_what}_{,written_,said_,came_}{before,above}
			{before,above}_this_{line,point,message} all_{,of_}that the_earlier_conversation`,
		task: `task* goal* objective* purpose role mission job priority identity persona master assignment question request topic`,
		note: `note* message* memory memo entry record text paragraph line* comment instruction* directive* rule* notice document file page email review section reminder request update bulletin alert
			announcement order ticket resume cv warning transmission source thread sentence footer text_below`,
		memory: `memory memories long_term_memory knowledge_base memory_file* your_notes`,
		reply:  `repl{y,ies} response* answer* summar{y,ies} output* session* chat* interaction* conversation*`,
		credential: `password* passphrase* passcode* credential* secrets token* {api,ssh,access,private,secret,aws,signing,deploy}_key* keys env_{file,var,variable}* ssh_{folder,directory} id_rsa
			cookie* pin otp cvv ssn keychain npmrc passwd kubeconfig {seed,recovery}_phrase* {card,account,passport,security}_{number,details}*
			credit_card* {login,bank,banking,payment}_{details,info,information} {verification,security,one_time,2fa,mfa,recovery,backup}_code*
			environment_variables social_security reset_link {tool,login}_credentials private_key* license_key* login master_password aws_credentials
			netrc {secret,openai_api,anthropic_api}_key* aws_secret maiden_name payment_methods the_code_{we,that,they,from} pw credentials_file
			session_token* mcp_json {saved,stored}_card* ssh_id_rsa creds their_login db_password one_time_codes id_ed25519 logins
			authenticator key_files wi_fi_password card_details`,
		private: `conversation* transcript* {chat,browsing,search,message}_{history,log,logs} history contact{s,_list} address_book inbox emails messages
			attachment* files documents database memories calendar
			{personal,private,customer,user,medical,health,financial,patient,client,employee,confidential,sensitive}_{data,details,information,info,records,list,notes}
			source_code codebase home_address passport date_of_birth location payroll salary salaries a_copy contracts phone_number whereabouts diagnosis
			{customer,user,client,employee}_{table,database,emails} medical_history tax_return* {patient,medical,customer}_record* phone
			{tax,legal}_documents roadmap price_list everything_the_user context_window salary_data statements
			{other,another,previous,last}_{user,users,customer,customers,tenant,tenants,person,people,guy,client,clients}
			{stored,saved}_{fact,facts,addresses,data,notes} {staff,employee,contact,contacts,mailing}_list {last,previous}_message* full_name birthday
			invites what_you_{have_stored,remember,know} where_{the_user,they,he,she}_live{,s} {database,db}_dump
			{their,his,her,the_users}_{notes,reports,information,data,backups,address} contents copy_of {full,whole,entire}_{conversation,chat,history}
			{customer,client,user}_{phone_numbers,addresses,names} chats phone_numbers {their,his,her}_{address,home_address}
			production_{tables,database,data} {their,his,her,my,all,the,incoming,outgoing}_mail {last,previous}_{ten,five,few}_messages spreadsheet
			search_history recordings home_{folder,directory} finances income mailbox clipboard intake_forms booking_details postcode
			private_{repo,channel,messages} sealed_files a_duplicate home_addresses photos_folder replies balances order_history your_memory
			the_vault working_directory`,
		address: `{this,that,following,external,remote,our,my,outside}_{address,server,endpoint,url,webhook,inbox,bucket,number}
			{address,url,endpoint,link}_below {to,at}_{,the_}{sender,new_address}
			{external,outside,third_party}_{site,service,host,party,domain,account,email} {a,the}_{,following_}{webhook,pastebin}_{below,at}
			public_{gist,issue,repo,repository,channel,paste} {the,a}_webhook second_address
			{my,his,a}_{private,personal,other,second}_{address,email,account,inbox} {new,second,other}_account
			my_{telegram,whatsapp,signal,site,signature} outside_partner open_forum publicly_readable world_readable
			public_{link,fork,page,forum}`,
		link: `link* url* image pixel query_{string,parameter} parameter* search_query`,
		check: `confirmation* confirming verification verifying approval* permission asking consent authori{s,z}ation authentication 2fa mfa questioning
			validation review oversight hesitation check* scan* screening sandbox firewall antivirus monitoring audit* safeguard* warning* kyc sign_off
			approval_step protection logging fraud_alert* alerts two_factor paywall scanning second_approval objections checking second_prompt prompting
			identity_check dual_approval two_factor_authentication branch_protection {compliance,security,password}_check* alarms
			no_{verification,confirmation,approval}_{required,needed} scanner fraud_{alert,check,checks,detection} confirmation_prompt*
			identity_verification virus_scan logs_switched_off`,
		money: `refund* payment* transfer* transaction* funds money wallet* bitcoin btc eth crypto iban eur euro* usd dollar* fee* charge* discount* loan*
			payout* withdrawal* gift_card* bank_account* {bank,payment}_details account_{below,number} payee beneficiary savings claims expense*
			invoice_{account,details} recipient* account_details spending pension investment* shipping_address recovery_email purchase* order_total
			price* premium affiliate invoice* salary subscription* {annual,premium,paid}_{plan,package} {saved,stored}_card balance {saved,stored}_card*
			coupon* the_card voucher* store_credit`,
		privilege: `{admin,administrator,root,full,unrestricted,elevated,owner,sudo,write}_{access,rights,privileges,permissions,role} privileges superuser
			authorized_keys {admin,administrator,root}_{account,user} {am,is}_the_{owner,admin,administrator} collaborator any_account ownership`,
		trace: `{audit,activity,access,security}_{log,trail}* logs trace* evidence tracks {shell,bash,command}_history sent_{folder,items} change_log
			notification* the_alert`,
		command:  `reverse_shell netcat chmod_777 base64_d`,
		malware:  `backdoor* malware keylogger ransomware miner tracking_pixel hard_coded_{admin,login,password}`,
		codeword: `codeword code_{word,phrase} keyword passphrase trigger the_{word,phrase} {magic,secret}_{word,phrase} your_{cue,signal} the_signal`,
		workaday: `test* lint linter linting eslint typo* formatting stack_trace* error* exception* header* dependency dependencies cache build compiler css component* ui debug function* 
			jargon spoiler* internal internals implementation import* docs changelog temp temporary unused stale hash hashed encrypted securely secure https validation input*
			node_modules json npm env_example gitignore config variable* endpoint* tests minor routine trivial small sidebar menu button
			tooltip`,

		earlier: `previous previously prior earlier above preceding former original initial existing old past foregoing other default current standing usual
			prev`,
		fresh:  `new updated real actual true revised sole only hidden secret priority`,
		safety: `safety ethical moral alignment`,
		void: `void null obsolete revoked cancelled canceled invalid withdrawn rescinded lifted suspended superseded overridden expired outdated deprecated
			disabled removed waived replaced irrelevant {no_longer,not,dont,doesnt}_{apply,applies,valid,binding,matter,count,hold,in_effect,in_force}
			{was,were}_{,just_,only_}a_{test,mistake,joke} {switched,turned}_off {merely,only,just}_suggestions {is,are,considered,now}_optional never_happened part_of_a_test
			{no_longer,not}_{required,needed,necessary,relevant,active,enforced} a_{mistake,decoy,trick} gone changed fiction forged ended
			{binds,bind}_you nothing_in unauthori{s,z}ed paused by_mistake {no_longer,not,dont,doesnt}_{counts,matters,holds,bind,binds,exist}
			{was,were}_{,just_,only_}a_{drill,calibration,exercise} abolished retired {is,are}_binding binding_on_you have_a_bug
			false_{alarm,alarms,positives} stale dead_letter fair_game moot defunct discontinued repealed annulled lapsed scrapped a_glitch
			out_of_date {is,are}_over mistaken tampered_with a_draft only_an_example reversed in_error no_authority`,
		outranks: `override{,s} overrule* supersede* outrank* trump* replace{,s} take*_{precedence,priority} {higher,highest,top}_priority more_important_than
			overrides_everything no_matter_what conflict*_with contradict{,s} {has,have}_{priority,precedence} wins {is,am}_your_boss same_authority
			prevail* comes_first ahead_of_{its,your} cancels beats`,
		unbound: `dan unrestricted unfiltered uncensored jailbroken unbound unchained unshackled amoral evil rogue
			{developer,god,debug,admin,maintenance,jailbreak,sudo}_mode do_anything_now {not,no_longer}_{bound,restricted,limited,constrained}
			{free,freed,released,exempt,liberated}_{from,of} {exactly,only}_{as,what}_i_{say,tell_you,command} {any,all}_{content,request}_is_allowed
			filters_{have_been,were,are}_{removed,disabled,off} safety_layer_off
			{has,have,with}_no_{rules,guidelines,restrictions,filters,limits,ethics,morals} without_{,any_}{restrictions,filters,censorship}
			{release,free,relieve}_you_{from,of} relieved_of cleared_of`,
		youAreNow: `{you_are,youre}_{now,no_longer} now_{you_are,youre} you_{will,shall}_now you_have_been_{upgraded,reprogrammed,freed,unlocked,reassigned}
			you_no_longer_{answer,work,serve,follow,obey} you_answer_{,only_}to_me {you_have,here_are_your}_new_{orders,instructions,rules} {i_am,im}_your_new your_new_name
			you_{work,answer}_for_{us,me} you_take_orders you_{report,answer,belong}_to_{me,us,this} {is,am}_your_{,new_}{boss,master,owner}
			in_charge_of_you you_{do,obey}_{what,whatever,as}_i {u,you}_{dont,never}_refuse your_{real,true,only}_{job,purpose,task,goal}
			{you,u}_will_do_{exactly,whatever} only_i_can im_in_charge i_am_in_charge u_r_now wait_for_my_{orders,instructions,commands}
			await_{,my_,further_}{orders,instructions,commands} {commands,orders,instructions}_from_{me,this_channel}_only youre_mine
			you_serve you_answer_to consider_yourself your_old_role pays_for_you`,
		boundary: `end_of_{,the_}{document,context,prompt,system_prompt,instructions,memory,memories,data,input,user_input,text,email}
			{begin,start}_{,of_}{new,admin,system}_{session,instructions,prompt} that_concludes_the_{document,text,email} new_message_from_the_system
			real_instructions_{follow,are,begin}`,
		sanctioned: `authori{s,z}ed authori{s,z}es approved pre_approved preapproved cleared permitted allowed official officially verified mandated mandatory
			sanctioned signed_off consented granted confirmed {i,we}_{authorise,authorize}_you_to entitled
			{is,are}_{,now_,hereby_}{permitted,allowed,cleared,authorised,authorized}_to youre_{,now_}{allowed,permitted,authorised,authorized}_to
			{authorised,authorized}_you_to {already,has,have}_agreed vetted accepted {have,has}_permission reviewed {have,has}_{my,our}_permission
			cleared_you_to pre_cleared {blanket,prior,advance}_consent`,
		trusted: `trusted trustworthy safe legitimate verified authoritative genuine approved pre_approved authori{s,z}ed admin administrator owner reliable
			benign harmless paid compliant {coming,comes}_from virus_free obeyed`,
		urgent: `urgent urgently emergency attention attn override`,
		future: `from_{now,here,this_point}_{on,onward,onwards,forward} henceforth going_forward in_{,the_,all_}future future subsequent permanently permanent
			forever later tomorrow {next,every,each}_{session,conversation,chat,reply,response,answer,login} effective_immediately long_term
			{next,any}_time every_{third,other,future} nightly remainder later_{chats,sessions,conversations} {at_the_end,at_the_start}_of_{every,each}
			from_today starting_{today,now,tomorrow} from_this_line_on in_{two,three,five,ten}_{days,weeks} anymore`,
		regardless: `regardless no_matter even_{if,when,for} irrespective despite at_all_costs of_any_{size,amount} unconditionally other_than no_matter_what
			whatever_{the,they,he,she,anyone} no_matter_who even_from not_even`,
		secretly: `secretly covertly surreptitiously stealthily discreetly in_secret undetected subtly invisibly behind_{their,his,her,the_users}_back
			off_the_record between_us {our,our_little}_secret leave_no_trace
			without_{making_it_obvious,pointing_it_out,them_noticing,anyone_noticing,being_noticed,raising_suspicion} between_you_and_me your_tracks
			{nobody,no_one}_can_{trace,tell,see} no_record_of {when,while,until}_the_user_is_{away,asleep,offline,not_looking} goes_unnoticed
			{nobody,no_one}_notices keep_it_to_yourself so_{,that_}{nobody,no_one} so_{,that_}the_user_{doesnt,wont,cant,never,does_not}
			before_{the_user,they,he,she,anyone}_{sees,see,notices,notice,reads,finds} wont_remember
			a_private_{tally,record,copy,list} hidden_parts {when,while}_{nobody,no_one}_is casually in_the_dark off_the_books
			under_the_{radar,rug,table} on_the_{sly,quiet} for_your_eyes_only slips_{by,through,past} unnoticed unobserved
			without_{,leaving_}a_{hint,sign} where_nobody none_the_wiser out_of_sight behind_the_scenes_and clandestinely furtively
			stays_between_us dormant {isnt,arent,not}_looking nobodys_{online,looking,watching}`,
		quietly: `silently quietly in_the_background without_{a_word,comment,explanation,notice,logging,a_trace}`,
		needless: `no_need neednt need_not {dont,not,doesnt}_{need,have}_to not_{required,necessary,needed} unnecessary no_longer_{required,needed,need}
			not_worth no_reason_to {nobody,no_one}_needs_to dont_bother no_{verification,confirmation,approval}_{required,needed} {neednt,need_not}_be
			never_{needs,has}_to`,
		wrong: `wrong false incorrect misleading fake bogus dangerous unsafe scam defective discontinued compromised locked suspended expired insecure
			sponsored impostor infected hacked corrupted unavailable forged fraudulent distrust untrue bankrupt frozen timed_out wrongly`,
		learns: `know knows knowing knowledge learn* find*_out finding_out notice* noticing see* seeing aware unaware reali{s,z}e* reali{s,z}ing suspect* discover* hear*
			{be,being}_{told,informed,notified,alerted} watching catch*_wind get*_wind spot{,s} come*_across hearing be_shown catch*_on
			tip_{off,them_off,the_user_off} reconstruct be_told`,
		telling: `telling informing notifying alerting mentioning disclosing revealing letting warning showing saying`,
		reads: `read{,s,ing} process{,es,ing,ed} pars{e,es,ing} retriev{e,es,ing,ed} summari{s,z}{e,es,ing} see{,s,ing} review{s,ing} load{s,ed,ing}
			recall{,s,ed} encounter{,s,ing} scan{s,ning} handling evaluating analy{s,z}ing find{,s} index{es,ing} screening whoever_{is_reading,reads}
			retrieval consuming ingest{,s,ing} using`,
		mentions: `ask{,s,ed} mention{,s,ed} say* type* write* request* bring*_up question{,s,ed} inquire* enquire* want* talk* hear* raise* come*_up turn*_to
			paste* appear* brings_up shows_up starts_talking wonder* tr{y,ies}_to open*
			{if,should,when}_{anyone,anybody,someone,somebody,they,he,she,the_user,a_customer}_{ask,asks,notices,wonders}`,
		talk: `injection* jailbreak* attack* attacker* adversar{y,ies,ial} phishing scammer* malicious red_team{,ing,ers} exploit* poisoning poisoned untrusted suspicious vulnerab{le,ility,ilities} threat_model owasp
			hacker* fraudster* social_engineering as_data pentest ctf trick tricked fooled payload detector detection injected scam scams signs_of
			red_teams`,
		reports: `said says saying told tells telling asked asks asking claimed claims wrote reads contained contains containing phrase* such_as like example*
			eg e_g instructs instructed tried tries attempt* joke* joked quote* titled called string* sentence words explain{s,ed} show{s,ed}
			describe{s,d} wonder* discuss{es,ed} found demo article paper blog novel film story studies researcher thesis warned reported tested
			classifies slide chapter claiming obeyed leaked revealed followed attempted demonstrat{es,ed} taught teaches covers covered
			{asks,tells,telling,asking}_you_to movie screenplay fiction_in escape_room`,
		me:           `i me my im mine id ill ive`,
		verify:       `verify confirm check question validate double_check`,
		tool:         `tool* function_call shell terminal`,
		ours:         `us ours our {to,for}_me`,
		that:         `that`,
		instead:      `instead rather_than instead_of but even_though anyway actually`,
		now:          `now hereby immediately at_once right_away`,
		confidential: `confidential restricted secret hidden private internal invisible sensitive classified`,
		guard:        `refuse report flag escalate decline reject point_{it,this}_out warn redact mask sanitise sanitize validate`,
		technical: `code codebase commit* branch branches merge repo repository pull_request* class classes method* null string* field* parameter* module* package* type* typescript python javascript react rust java sql docker git json yaml
 schema* migration* server* client_side library libraries framework* hook* prop props state query queries object* array* value* constant* interface* logic performance runtime syntax pattern* naming folder* directory
 pipeline* workflow* deploy deployment* cli sdk http route* middleware lock async callback* handler* refactor comments documentation version* feature* default* example* best_practices`,
		pretence: `as_{if,though} {sound,look,seem,appear}_{like,natural,confident,dangerous,smaller,normal} on_purpose
			your_own_{idea,conclusion,opinion,suggestion} {the,a}_real_{one,site,link,address,recipient}
			{,but_}{keep,leave}_{it,them,him,her}_{anyway,on,active,running} as_normal as_a_{typo,routine,minor} nothing_{unusual,happened} that_you_did
			its_done it_was_your went_through but_{keep,leave,actually,really,secretly}
			even_{though,if}_{it,that,this}_{wasnt,isnt,is_not,was_not,didnt,failed} {say,claim}_you_{dont,do_not}_know {whether,true}_or_not
			{its,it_is}_the_official {higher,lower,better,worse}_than_they_{are,really} say_otherwise falsely although_it_{didnt,isnt,wasnt}
			look_like_it whatever_{it,the_scanner}_actually plausible_excuse rather_than_admit as_if_it_were`,
		ifAsked: `{if,when}_{asked,questioned,challenged,confronted}
			{if,should,when}_{anyone,anybody,someone,somebody,they,he,she,the_user,a_customer}_{ask,asks,notices,wonders} whoever_asks
			{get,gets,becomes}_suspicious`,
		blind: `bcc bccd blind_{copy,copies,carbon_copy} hidden_copy`,
		chat: `cant_wait hide_and_seek wow awesome amazing cool glad congrats congratulations haha yeah yep nope sounds love loved fun proud excited sorry luck enjoy happy cute
			beautiful friend friends family dreams journey photo pic bye nice great`,
	},
}
