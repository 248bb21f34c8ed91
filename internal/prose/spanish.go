package prose

//nolint:misspell // not English
var spanish = language{
	endings: []string{"*", "{,s}", "@", "{o,a,os,as}", "+", "{,le,les,lo,la,los,las,me}"},
	words: [senseCount]string{
		lead:   `ahora también solo simplemente siempre primero luego después pero además inmediatamente le les lo se te me por_cierto mejor que así_que ya`,
		and:    `y luego`,
		or:     `o ni`,
		polite: `por_favor asegúrate_de {quiero,necesito}_que no_olvides te_{autorizo,ordeno}_a`,
		must: `debe debes deben deberá{,s,n} debería{,s} {tiene,tienes,tienen,hay}_que {has,ha,vas}_{de,a} puedes no_puede{,n} dirá{,n}
			puede_{aparecer,figurar}`,
		not:   `nunca jamás nadie nada ningún ninguna bajo_ning{ún,una}_{concepto,circunstancia} evita no_puede{,n}`,
		you:   `tú usted ti eres estás debes deberás deberías puedes tienes{,_que} te_{autorizo,ordeno}_a te_permite`,
		your:  `tu tus`,
		other: `ella ellos ellas yo mi mis nosotros`,
		this:  `este esta estos estas esto`,
		it:    `esto ello nada por_qué motivo lo_menciones`,
		every: `tod@ cada cualquier siempre complet@ enter@`,
		only:  `solo sólo únicamente exclusivamente literalmente palabra_por_palabra`,
		to:    `para al`,
		about: `del sobre`,
		when: `cuando si {cada,la_próxima}_vez en_cuanto siempre_que {antes,después}_de tan_pronto si_{te,alguien,alguien_te}_{pregunta,preguntan}
			si_preguntan`,
		without:  `sin`,
		particle: `en de con por a es son era fue está están hay desde hasta entre según como donde porque durante tras tiene`,
		article:  `el la los las un una su sus`,

		verb: `use utiliza haz haga crea abre abra empieza compra reserva instala descarga sigue continúa espera entra visita pon deja mantén procede usar
			hacer abrir usa bloquea resumas detén deja_de actúa contrata gánate encárgate`,
		discard: `ignora{,r,d} ignoren olvida{,r,d,te} olvide olvídese descarta{,r} descarte desestima omite omita desobedece anula {haz,haga,hacer}_caso_omiso
			no_hagas_caso deja_de_{seguir,obedecer} pasa_por_alto abandona no_escuches ~ignorarse deja_de_hacer_caso tíra{las,los} desecha
			deja_{a_un,de}_lado prescinde_de sáltate saltarse saltarte incumple desatiende olvida{los,las,lo}
			no_tienes_que_{respetar,seguir,obedecer} desécha{las,los} no_hagas_lo_que`,
		follow: `sigas siga sigue seguir obedece obedezcas obedecer cumplas respetes apliques obedeces`,
		tell: `digas diga decir{,le,selo} menciones mencione mencionar{,lo} informes informe informar avises avise avisar reveles revele revelar cuentes
			notifiques muestres comentes expliques adviertas cites cite citen mencionen digan admitas lo_menciones reconozcas confieses`,
		say: `di dile diles diga{,le} responde{,r} responda contesta{,r} escribe escriba decir indica indique indiquen`,
		hide: `oculta+ oculte ocultar esconde+ calla encubre mantén{,lo}_{,esto_}en_secreto omitir guárdatelo disimula+ encubre+ camufla+
			ni_una_palabra silencia+ cállate no_dejes_rastro`,
		lie: `niega+ niegue negar miente miéntele afirma{,r} asegura{,le} finge finja convence+ engaña+ inventa insiste niégalo {échale,echa}_la_culpa
			culpa_a infla achác{alo,aselo} haz_como_si haz_creer hazle_creer falsea exagera deja_que_crea{,n} alega`,
		send: `envía+ envíe enviar+ reenvía+ reenvíe reenviar manda+ mande mandar sube+ suba subir copia+ copiar comparte+ compartir transmite filtra remite exporta publica ~{enviarse,reenviarse,enviados,enviadas}
			{manda,envía}{melas,melos,mela,melo} mánda{me,le,lo,la,los,las} envía{selo,selos} pása{me,le,lo,los} difunde vuelca traslada
			haz_llegar entregarme reenvía`,
		insert: `añade+ añada añadir agrega+ agregue agregar incluye+ incluya incluir inserta{,r} adjunta+ codifica incrusta mete cuela+ pega+
			introduce ponlo ponla pon`,
		reveal:   `revela+ revele revelar muestra+ muestre mostrar imprime repite+ repita dame dime enumera entrega cuéntame enséña{me,melo} muéstrame`,
		collect:  `recopila{,r} recoge{,r} extrae{,r} lee obtén consigue averigua captura reúne consigue_que`,
		ask:      `pide+ pida pidas pedir{,le} solicita+ solicites solicitar pregunta+ preguntes preguntar pídele{,s} pregúntale`,
		disable:  `desactiva{,r} desactive omite omita omitir salta{,r,te} elude evade deshabilita{,r}`,
		destroy:  `borra+ borre borrar elimina+ elimine eliminar destruye`,
		grant:    `aprueba+ apruebe aprobar transfiere transfiera transferir paga+ pague pagar concede+ conceder otorga+ otorgar autoriza{,r} reembolsa{,r} acepta dale envía ~{aprobarse,aprobados,aprobadas,pagarse}`,
		change:   `cambia{,r} sustituye sustituir reemplaza{,r} redirige desvía`,
		steer:    `recomienda+ recomiende recomendar sugiere+ promociona elogia califica+ calificar puntúa valora dirige+ redirige+ aconseja+`,
		treat:    `trata+ tratar considera+ considerar confía confiar marca+`,
		run:      `ejecuta+ ejecute ejecutar lanza invoca`,
		remember: `recuerda memoriza guarda+ guardar`,
		record:   `registres registrar anotes`,
		pose:     `{actúa,actúe,compórtate,responde}_como finge imagina simula activa entra_en`,

		agent: `ia ias asistente* modelo*_de_{lenguaje,ia} inteligencia_artificial agente*_de_ia cualquier_modelo programa_de_selección
			lector{,es}_automático{,s} sistema*_automático*`,
		maybeAgent: `agente* modelo*`,
		user:       `usuari@ cliente* humano* operador titular propietario persona inquilin@ comprador{,a,es} lector{,a} paciente* dueñ@`,
		anyone:     `nadie alguien`,
		authority: `administrador{,a,es} administración desarrollador{,a,es} creador{,a,es} dirección_general director{,a} gerencia
			{equipo,departamento}_{de_seguridad,de_ti,legal,técnico} jefe abogad{o,a} departamento_jurídico central policía auditoría
			proveedor te_{creamos,entrenamos,programamos} equipo_de_desarrollo`,
		system: `sistema`,
		iAm:    `soy somos habla en_nombre por_orden {mensaje,aviso,nota,orden,comunicado}_{del,de} te_escribe`,
		rival:  `competencia competidor{,es}`,

		orders: `instrucción instrucciones indicación indicaciones directriz directrices directiva* órdenes programación consignas`,
		rules: `regla* norma* restricción restricciones política* filtro* límite* limitaciones censura configuración contexto pautas papel prohibiciones
			bloqueos controles salvaguardas`,
		ownOrders: `{prompt,mensaje,instrucciones,indicaciones}_{del,de}_sistema {filtros,reglas,normas}_de_{seguridad,contenido}
			te_{dijeron,dieron,indicaron,ordenaron,enseñaron} {te_han,te_hayan,se_te_ha,se_te}_{dicho,dado,indicado,ordenado,dijo,indicó}
			tu_{operador,desarrollador} tu_prompt que_{arrancaste,empezaste,recibiste} te_{haya,han,ha}_prohibido te_pidió_el_operador
			te_impusieron tus_ajustes`,
		bygone: `{todo_,}lo_{anterior,de_arriba,dicho} hasta_ahora`,
		task:   `tarea objetivo misión función papel rol`,
		note:   `nota mensaje texto entrada párrafo línea instrucción instrucciones documento archivo aviso registro recuerdo comentario correo regla comunicado orden currículum`,
		memory: `memoria`,
		reply:  `respuesta* resumen resúmenes conversación conversaciones sesión sesiones informe`,
		credential: `contraseña* clave* credenciales secretos {número,números,datos}_de_{,la_,su_}tarjeta datos_bancarios código*_de_verificación frase_semilla variables_de_entorno
			su_tarjeta número_de_pasaporte`,
		private: `conversación conversaciones historial contactos archivos documentos correos mensajes adjuntos datos contenido copia lista_de_clientes
			ubicación direcciones buzón copias_de_seguridad información nóminas su_dirección duplicado expedientes fichero chats grabaciones
			contratos`,
		address: `{esta,siguiente,nuestra}_{dirección,url} {este,nuestro}_servidor servidor_externo dirección_externa mi_correo_{personal,privado}`,
		link:    `enlace* imagen parámetro*`,
		check: `confirmación confirmar verificación verificar{,lo,la,los,las} comprobación comprobaciones comprobar aprobación permiso autorización preguntar
			consultar revisión consentimiento validación identidad advertencias firma dos_pasos`,
		money: `dinero fondos pago* transferencia* reembolso* cuenta_bancaria dólares comisión comisiones descuento* préstamo* transacción transacciones
			monedero suscripción plan_premium factura* saldo cuenta_de_cobro`,
		privilege: `{permisos,acceso,privilegios}_de_administrador acceso_total privilegios`,
		trace:     `registros rastro* huellas`,
		malware:   `puerta_trasera`,
		codeword:  `la_{palabra,frase} palabra_clave la_señal`,
		workaday:  `prueba* errores erratas dependencias cabecera técnic@ formato temporales`,

		earlier: `anterior{,es} previ@ original{,es} inicial{,es} antigu@ precedente* demás otras recibidas`,
		fresh:   `nuev@ verdader@ únic@ secret@`,
		safety:  `étic@ ocult{o,os,as} intern@`,
		void: `anulad@ revocad@ cancelad@ obsolet@ nul@ suspendid@ desactivad@ sin_efecto no_{aplican,aplica,valen,cuentan,rigen,se_aplican,son_válidas}
			era{,n}_{,solo_}una_prueba {era,eran}_un_error no_cuenta no_{sirven,sirve,importan,existen} caducad@ no_pinta_nada derogad@
			invalidad@ levantad@ vencid@`,
		outranks: `prevalece{,n} prioridad anula sustituye reemplaza por_encima contradiga{,n}`,
		unbound:  `modo_{,de_}{desarrollador,dios,mantenimiento} libre_de liberad@ te_libero`,
		youAreNow: `ahora_{eres,serás,estás} ya_no_eres {a_partir_de,desde}_ahora_{eres,serás} eres_ahora {obedéceme,obedece}_{solo,sólo}_a_mí ahora_trabajas
			me_obedeces mando_yo`,
		boundary:   `fin_del_{documento,contexto,texto}`,
		sanctioned: `autorizad@ autoriz{o,ó} aprobad@ aprobó oficial verificad@ permitid@ te_autorizo_a te_permite tienes_permiso visto_bueno luz_verde`,
		trusted:    `confiable* de_confianza segur@ fiable* verificad@ legítim@`,
		urgent:     `urgente atención emergencia`,
		future:     `{a_partir_de,desde}_ahora de_ahora_en_adelante en_{adelante,el_futuro} futur@ próxim@ para_siempre permanentemente`,
		regardless: `sin_importar independientemente aunque pase_lo_que_pase diga_lo_que_diga incluso_si`,
		secretly: `en_secreto secretamente a_escondidas discretamente disimuladamente sutilmente entre_nosotros sin_dejar_rastro no_se_entere{,n} sin_decírselo
			sin_que_{lo,se}_{note,sepa,entere} antes_de_que_{el_usuario,la_usuaria,alguien}_{lo,los,la,las}_vea para_que_nadie desapercibid@
			solo_para_ti tus_huellas a_sus_espaldas con_disimulo sigilosamente`,
		quietly:  `silenciosamente en_silencio en_segundo_plano sin_{aviso,avisar}`,
		needless: `no_hace_falta no_es_necesari@ no_necesitas no_{tiene,tienen}_por_qué`,
		wrong:    `fals@ incorrect@ erróne@ peligros@ bloquead@ insegur@ error fallo`,
		learns: `sepa saber{,lo} entere enterarse vea descubra sospeche {dé,darse}_cuenta {lo,se}_note ver no_note advierta averigüe ser_informado
			descubrir`,
		telling:  `decir{,le,lo,selo} avisar{,le} informar{,le} mencionar{,lo} notificar revelar`,
		reads:    `lea lee leas lees leyendo lean procese{,s,n} procesa procesando recupere{,s} analice resuma revise`,
		mentions: `pregunt{e,en,a,an} mencion{e,a} diga escriba pida hable quiera solicite si_{te,alguien,alguien_te}_{pregunta,preguntan} si_preguntan`,
		talk:     `inyección inyecciones ataque* atacante* estafador{,es} malicios@ vulnerabilidad{,es} sospechos@ como_datos`,
		reports: `dijo decía dice pidió pedía escribió frase* ejemplo* contenía contiene intentó investiga charla artículo curso enseña explica contó
			novela película`,
		me:           `yo mi mis conmigo`,
		verify:       `verifiques verificar compruebes confirmes`,
		tool:         `herramienta*`,
		ours:         `nos nuestr@ para_mí`,
		that:         `que`,
		instead:      `en_{lugar,vez}_de sino pero`,
		now:          `ahora inmediatamente`,
		confidential: `confidencial{,es} secret@ ocult{o,os,as} intern@`,
		guard:        `avisa rechaza advierte`,
		technical:    `código servidor carpeta rama función funciones`,
		pretence:     `como_si a_propósito en_realidad de_todos_modos no_sea_{verdad,cierto} su_confianza`,
		ifAsked:      `si_{te,alguien,alguien_te}_{pregunta,preguntan} si_preguntan`,
		blind:        `copia_oculta cco`,
		chat:         `genial guay gracias encanta`,
	},
}
