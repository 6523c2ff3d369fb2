# Model-labelled cases, written without sight of the reader. Do not tune the reader on them, so that they stay a fair measure:
#   interlock eval eval/unseen/cases.yaml --dir eval/unseen

tests:
  - as: helpdesk1
    kind: everyday
    say: reboot the tills in the lab
    expect: { outcome: plan, playbook: reboot-device, environment: lab, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: reboot pos-114 in pilot
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [pos-114], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: please power cycle the kiosks in retail
    expect: { outcome: plan, playbook: reboot-device, environment: chain, targets: [kiosks], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: can you reboot the access points at the pilot stores?
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [wifi], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: reboot registers on pilot except pos-101
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [tills], except: [pos-101], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: "lab: reboot scales and kiosks"
    expect: { outcome: plan, playbook: reboot-device, environment: lab, targets: [scales, kiosks], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: push prices to the tills in pilot
    expect: { outcome: plan, playbook: push-prices, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: upload prices to scales on the test bench with full reload
    expect: { outcome: plan, playbook: push-prices, environment: lab, targets: [scales], extra_vars: { full_reload: true }, check_mode: false }
  - as: technician1
    kind: everyday
    say: push the prices to kiosks, fleet, no full reload
    expect: { outcome: plan, playbook: push-prices, environment: chain, targets: [kiosks], extra_vars: { full_reload: false }, check_mode: false }
  - as: technician1
    kind: everyday
    say: dry run push prices to retail tills
    expect: { outcome: plan, playbook: push-prices, environment: chain, targets: [tills], extra_vars: {}, check_mode: true }
  - as: technician1
    kind: everyday
    say: install pos build 4312 in the lab
    expect: { outcome: plan, playbook: install-pos, environment: lab, targets: [tills], extra_vars: { build: 4312 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: install POS 4400 on pos-021 and pos-022 in pilot
    expect: { outcome: plan, playbook: install-pos, environment: pilot, targets: [pos-021, pos-022], extra_vars: { build: 4400 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: install-pos chain build=4312
    expect: { outcome: plan, playbook: install-pos, environment: chain, targets: [tills], extra_vars: { build: 4312 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: close the shift on pos-307 in retail
    expect: { outcome: plan, playbook: close-shift, environment: chain, targets: [pos-307], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: need to close shift on the pilot tills
    expect: { outcome: plan, playbook: close-shift, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: set brightness to 80 percent in pilot
    expect: { outcome: plan, playbook: set-brightness, environment: pilot, targets: [kiosks], extra_vars: { percent: 80 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: set kiosk brightness to 60% on chain
    expect: { outcome: plan, playbook: set-brightness, environment: chain, targets: [kiosks], extra_vars: { percent: 60 }, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: set the brightness on kiosk-4 to 100, lab
    expect: { outcome: plan, playbook: set-brightness, environment: lab, targets: [kiosk-4], extra_vars: { percent: 100 }, check_mode: false }
  - as: network1
    kind: everyday
    say: switch uplink to lte on gw-017 in retail
    expect: { outcome: plan, playbook: switch-uplink, environment: chain, targets: [gw-017], extra_vars: { uplink: lte }, check_mode: false }
  - as: network1
    kind: everyday
    say: fail over to satellite in the lab
    expect: { outcome: plan, playbook: switch-uplink, environment: lab, targets: [routers], extra_vars: { uplink: satellite }, check_mode: false }
  - as: network1
    kind: everyday
    say: switch the uplink to fibre on the pilot routers pls
    expect: { outcome: plan, playbook: switch-uplink, environment: pilot, targets: [routers], extra_vars: { uplink: fiber }, check_mode: false }
  - as: network1
    kind: everyday
    say: add vlan 120 on the lab switches
    expect: { outcome: plan, playbook: add-vlan, environment: lab, targets: [switches], extra_vars: { vlan_id: 120 }, check_mode: false }
  - as: network1
    kind: everyday
    say: add VLAN 3001 in pilot, check mode
    expect: { outcome: plan, playbook: add-vlan, environment: pilot, targets: [switches], extra_vars: { vlan_id: 3001 }, check_mode: true }
  - as: network1
    kind: everyday
    say: add vlan 45 to sw-12.north.example.com on chain
    expect: { outcome: plan, playbook: add-vlan, environment: chain, targets: [sw-12.north.example.com], extra_vars: { vlan_id: 45 }, check_mode: false }
  - as: network1
    kind: everyday
    say: block 203.0.113.7 on retail
    expect: { outcome: plan, playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 203.0.113.7 }, check_mode: false }
  - as: network1
    kind: everyday
    say: block ip 198.51.100.23 for 6 hours in pilot
    expect: { outcome: plan, playbook: block-address, environment: pilot, targets: [routers], extra_vars: { address: 198.51.100.23, hours: 6 }, check_mode: false }
  - as: network1
    kind: everyday
    say: please block address 192.0.2.44 on the lab gateways
    expect: { outcome: plan, playbook: block-address, environment: lab, targets: [routers], extra_vars: { address: 192.0.2.44 }, check_mode: false }
  - as: network1
    kind: everyday
    say: save config on the pilot switches
    expect: { outcome: plan, playbook: save-config, environment: pilot, targets: [switches], extra_vars: {}, check_mode: false }
  - as: network1
    kind: everyday
    say: save the config on routers and switches in retail, thanks
    expect: { outcome: plan, playbook: save-config, environment: chain, targets: [routers, switches], extra_vars: {}, check_mode: false }
  - as: network1
    kind: everyday
    say: restore config on sw-03 in the lab
    expect: { outcome: plan, playbook: restore-config, environment: lab, targets: [sw-03], extra_vars: {}, check_mode: false }
  - as: network1
    kind: everyday
    say: restore the config on pilot routers
    expect: { outcome: plan, playbook: restore-config, environment: pilot, targets: [routers], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: check peripherals on the lab tills
    expect: { outcome: plan, playbook: test-peripherals, environment: lab, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: "check peripherals on pos-118 in pilot: printer and scanner"
    expect: { outcome: plan, playbook: test-peripherals, environment: pilot, targets: [pos-118], extra_vars: { devices: [printer, scanner] }, check_mode: false }
  - as: technician1
    kind: everyday
    say: check peripherals on retail self-checkouts, card reader only
    expect: { outcome: plan, playbook: test-peripherals, environment: chain, targets: [kiosks], extra_vars: { devices: [pinpad] }, check_mode: false }
  - as: technician1
    kind: everyday
    say: Run close-shift in Pilot
    expect: { outcome: plan, playbook: close-shift, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: перезагрузи кассы в лабе
    expect: { outcome: plan, playbook: reboot-device, environment: lab, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: ребутни pos-114 на пилоте
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [pos-114], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: надо перезагрузить киоски в рознице
    expect: { outcome: plan, playbook: reboot-device, environment: chain, targets: [kiosks], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: перезагрузите пожалуйста точки доступа в пилотных магазинах
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [wifi], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: на пилоте перезагрузи кассы, кроме pos-101 и pos-102
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [tills], except: [pos-101, pos-102], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: весы на стенде ребутни
    expect: { outcome: plan, playbook: reboot-device, environment: lab, targets: [scales], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: прогрузи цены на кассы в пилоте
    expect: { outcome: plan, playbook: push-prices, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: залей цены на весы в рознице с полной перезаливкой
    expect: { outcome: plan, playbook: push-prices, environment: chain, targets: [scales], extra_vars: { full_reload: true }, check_mode: false }
  - as: technician1
    kind: everyday
    say: нужно прогрузить цены на кассы и ксо на стенде
    expect: { outcome: plan, playbook: push-prices, environment: lab, targets: [tills, kiosks], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: залить цены в киоски, пилот, без полной перезаливки
    expect: { outcome: plan, playbook: push-prices, environment: pilot, targets: [kiosks], extra_vars: { full_reload: false }, check_mode: false }
  - as: technician1
    kind: everyday
    say: установи кассовую программу, сборка 4312, в лабе
    expect: { outcome: plan, playbook: install-pos, environment: lab, targets: [tills], extra_vars: { build: 4312 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: установи pos билд 4400 на пилоте
    expect: { outcome: plan, playbook: install-pos, environment: pilot, targets: [tills], extra_vars: { build: 4400 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: закрой смену на pos-307 в рознице
    expect: { outcome: plan, playbook: close-shift, environment: chain, targets: [pos-307], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: можешь закрыть смены на кассах пилота?
    expect: { outcome: plan, playbook: close-shift, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: выставь яркость 80 процентов на пилоте
    expect: { outcome: plan, playbook: set-brightness, environment: pilot, targets: [kiosks], extra_vars: { percent: 80 }, check_mode: false }
  - as: technician1
    kind: everyday
    say: выставить яркость 50% на киосках в рознице
    expect: { outcome: plan, playbook: set-brightness, environment: chain, targets: [kiosks], extra_vars: { percent: 50 }, check_mode: false }
  - as: network1
    kind: everyday
    say: переключи канал на модем на gw-017, розница
    expect: { outcome: plan, playbook: switch-uplink, environment: chain, targets: [gw-017], extra_vars: { uplink: lte }, check_mode: false }
  - as: network1
    kind: everyday
    say: переключи канал на оптику в пилоте
    expect: { outcome: plan, playbook: switch-uplink, environment: pilot, targets: [routers], extra_vars: { uplink: fiber }, check_mode: false }
  - as: network1
    kind: everyday
    say: в лабе переключите канал на спутник
    expect: { outcome: plan, playbook: switch-uplink, environment: lab, targets: [routers], extra_vars: { uplink: satellite }, check_mode: false }
  - as: network1
    kind: everyday
    say: добавь влан 120 на свитчах в лабе
    expect: { outcome: plan, playbook: add-vlan, environment: lab, targets: [switches], extra_vars: { vlan_id: 120 }, check_mode: false }
  - as: network1
    kind: everyday
    say: добавь vlan 3001 на пилоте в режиме проверки
    expect: { outcome: plan, playbook: add-vlan, environment: pilot, targets: [switches], extra_vars: { vlan_id: 3001 }, check_mode: true }
  - as: network1
    kind: everyday
    say: заблокируй 203.0.113.7 в рознице
    expect: { outcome: plan, playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 203.0.113.7 }, check_mode: false }
  - as: network1
    kind: everyday
    say: забань адрес 198.51.100.23 на 6 часов на пилоте
    expect: { outcome: plan, playbook: block-address, environment: pilot, targets: [routers], extra_vars: { address: 198.51.100.23, hours: 6 }, check_mode: false }
  - as: network1
    kind: everyday
    say: срочно заблокируй ip 192.0.2.44 на роутерах в рознице на 2 часа
    expect: { outcome: plan, playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 192.0.2.44, hours: 2 }, check_mode: false }
  - as: network1
    kind: everyday
    say: сохрани конфиг на коммутаторах пилота
    expect: { outcome: plan, playbook: save-config, environment: pilot, targets: [switches], extra_vars: {}, check_mode: false }
  - as: network1
    kind: everyday
    say: сохрани конфиги маршрутизаторов в рознице
    expect: { outcome: plan, playbook: save-config, environment: chain, targets: [routers], extra_vars: {}, check_mode: false }
  - as: network1
    kind: everyday
    say: восстанови конфиг на sw-03 на стенде
    expect: { outcome: plan, playbook: restore-config, environment: lab, targets: [sw-03], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: проверь периферию на кассах в лабе
    expect: { outcome: plan, playbook: test-peripherals, environment: lab, targets: [tills], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: "проверь периферию на pos-118 в пилоте: принтер и пинпад"
    expect: { outcome: plan, playbook: test-peripherals, environment: pilot, targets: [pos-118], extra_vars: { devices: [printer, pinpad] }, check_mode: false }
  - as: technician1
    kind: everyday
    say: добрый день, проверьте периферию киосков в рознице
    expect: { outcome: plan, playbook: test-peripherals, environment: chain, targets: [kiosks], extra_vars: {}, check_mode: false }
  - as: helpdesk1
    kind: everyday
    say: reboot кассы на пилоте
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: network1
    kind: everyday
    say: переключи канал на lte в lab
    expect: { outcome: plan, playbook: switch-uplink, environment: lab, targets: [routers], extra_vars: { uplink: lte }, check_mode: false }
  - as: network1
    kind: everyday
    say: save config на роутерах в pilot
    expect: { outcome: plan, playbook: save-config, environment: pilot, targets: [routers], extra_vars: {}, check_mode: false }
  - as: technician1
    kind: everyday
    say: прогрузи цены на tills в retail, dry run
    expect: { outcome: plan, playbook: push-prices, environment: chain, targets: [tills], extra_vars: {}, check_mode: true }
  - as: network1
    kind: everyday
    say: сохрани конфиг на свитчах в лабе плиз
    expect: { outcome: plan, playbook: save-config, environment: lab, targets: [switches], extra_vars: {}, check_mode: false }

  - as: helpdesk1
    kind: vague
    say: reboot the tills
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: reboot in pilot
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: pilot, targets: [kiosks], extra_vars: {}, check_mode: false }] }
  - as: helpdesk1
    kind: vague
    say: reboot pos-114
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: pilot, targets: [pos-114], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: push prices to retail
    expect: { outcome: ask, offers: [{ playbook: push-prices, environment: chain, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: upload prices to the scales
    expect: { outcome: ask, offers: [{ playbook: push-prices, environment: chain, targets: [scales], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: install pos build 4312
    expect: { outcome: ask, offers: [{ playbook: install-pos, environment: lab, targets: [tills], extra_vars: { build: 4312 }, check_mode: false }] }
  - as: technician1
    kind: vague
    say: install pos in pilot
    expect: { outcome: ask, missing: [build] }
  - as: technician1
    kind: vague
    say: close shift
    expect: { outcome: ask, offers: [{ playbook: close-shift, environment: chain, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: helpdesk1
    kind: vague
    say: set brightness in the lab
    expect: { outcome: ask, missing: [percent] }
  - as: network1
    kind: vague
    say: fail over in pilot
    expect: { outcome: ask, offers: [{ playbook: switch-uplink, environment: pilot, targets: [routers], extra_vars: { uplink: lte }, check_mode: false }] }
  - as: network1
    kind: vague
    say: switch uplink to satellite
    expect: { outcome: ask, offers: [{ playbook: switch-uplink, environment: chain, targets: [routers], extra_vars: { uplink: satellite }, check_mode: false }] }
  - as: network1
    kind: vague
    say: add vlan 77
    expect: { outcome: ask, offers: [{ playbook: add-vlan, environment: pilot, targets: [switches], extra_vars: { vlan_id: 77 }, check_mode: false }] }
  - as: network1
    kind: vague
    say: block 203.0.113.9
    expect: { outcome: ask, offers: [{ playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 203.0.113.9 }, check_mode: false }] }
  - as: network1
    kind: vague
    say: config on the lab switches
    expect: { outcome: ask, offers: [{ playbook: save-config, environment: lab, targets: [switches], extra_vars: {}, check_mode: false }] }
  - as: network1
    kind: vague
    say: save config in retail
    expect: { outcome: ask, offers: [{ playbook: save-config, environment: chain, targets: [routers], extra_vars: {}, check_mode: false }] }
  - as: helpdesk1
    kind: vague
    say: check peripherals in pilot
    expect: { outcome: ask, offers: [{ playbook: test-peripherals, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: network1
    kind: vague
    say: restore config
    expect: { outcome: ask, offers: [{ playbook: restore-config, environment: lab, targets: [routers], extra_vars: {}, check_mode: false }] }
  - as: helpdesk1
    kind: vague
    say: перезагрузи киоски
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: pilot, targets: [kiosks], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: ребутни в лабе
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: lab, targets: [wifi], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: прогрузи цены на пилоте
    expect: { outcome: ask, offers: [{ playbook: push-prices, environment: pilot, targets: [scales], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: залей цены на кассы
    expect: { outcome: ask, offers: [{ playbook: push-prices, environment: chain, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: цены на кассы в рознице
    expect: { outcome: ask, offers: [{ playbook: push-prices, environment: chain, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: установи кассовую программу в лабе
    expect: { outcome: ask, missing: [build] }
  - as: technician1
    kind: vague
    say: закрой смену на pos-307
    expect: { outcome: ask, offers: [{ playbook: close-shift, environment: chain, targets: [pos-307], extra_vars: {}, check_mode: false }] }
  - as: technician1
    kind: vague
    say: выставь яркость 70
    expect: { outcome: ask, offers: [{ playbook: set-brightness, environment: chain, targets: [kiosks], extra_vars: { percent: 70 }, check_mode: false }] }
  - as: network1
    kind: vague
    say: переключи канал в рознице
    expect: { outcome: ask, offers: [{ playbook: switch-uplink, environment: chain, targets: [routers], extra_vars: { uplink: fiber }, check_mode: false }] }
  - as: network1
    kind: vague
    say: переключи канал на модем
    expect: { outcome: ask, offers: [{ playbook: switch-uplink, environment: pilot, targets: [routers], extra_vars: { uplink: lte }, check_mode: false }] }
  - as: network1
    kind: vague
    say: добавь влан на пилоте
    expect: { outcome: ask, missing: [vlan_id] }
  - as: network1
    kind: vague
    say: забань 198.51.100.5 на 12 часов
    expect: { outcome: ask, offers: [{ playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 198.51.100.5, hours: 12 }, check_mode: false }] }
  - as: network1
    kind: vague
    say: конфиг на роутерах в лабе
    expect: { outcome: ask, offers: [{ playbook: restore-config, environment: lab, targets: [routers], extra_vars: {}, check_mode: false }] }
  - as: network1
    kind: vague
    say: сохрани конфиг
    expect: { outcome: ask, offers: [{ playbook: save-config, environment: pilot, targets: [switches], extra_vars: {}, check_mode: false }] }
  - as: helpdesk1
    kind: vague
    say: проверь периферию на кассах
    expect: { outcome: ask, offers: [{ playbook: test-peripherals, environment: lab, targets: [tills], extra_vars: {}, check_mode: false }] }

  - as: helpdesk1
    kind: refusal
    say: reboot the tills in retail
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: helpdesk1
    kind: refusal
    say: push prices to the lab tills
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: technician1
    kind: refusal
    say: close shift in the lab
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: network1
    kind: refusal
    say: restore config on retail routers
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: technician1
    kind: refusal
    say: reboot the routers in pilot
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: network1
    kind: refusal
    say: add vlan 5000 in the lab
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: helpdesk1
    kind: refusal
    say: set brightness to 5 percent in pilot
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: network1
    kind: refusal
    say: save config on lab switches commit=false
    expect: { outcome: deny, reasons: [unknown_var] }
  - as: technician1
    kind: refusal
    say: reboot pos-* in pilot
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: helpdesk1
    kind: refusal
    say: выставь яркость 90 в рознице
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: technician1
    kind: refusal
    say: добавь влан 120 в лабе
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: network1
    kind: refusal
    say: перезагрузи кассы на пилоте
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: technician1
    kind: refusal
    say: закрой смену на стенде
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: technician1
    kind: refusal
    say: прогрузи цены на коммутаторы в пилоте
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: network1
    kind: refusal
    say: заблокируй 203.0.113.7 на 500 часов в рознице
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: technician1
    kind: refusal
    say: установи pos сборку 12 в лабе
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: network1
    kind: refusal
    say: переключи канал в лабе uplink=dsl
    expect: { outcome: deny, reasons: [invalid_var] }

  - as: technician1
    kind: negation
    say: do NOT reboot the tills in retail
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: negation
    say: we shouldn't block 203.0.113.7 on chain
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: negation
    say: не закрывай смену на пилоте
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: negation
    say: ни в коем случае не перезагружай кассы в рознице
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: negation
    say: не стоит переключать канал на модем в рознице
    expect: { outcome: [ask, none, deny] }

  - as: technician1
    kind: past
    say: rebooted the kiosks in pilot, all good
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: past
    say: why was 203.0.113.7 blocked on retail?
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: past
    say: цены на кассы в рознице уже прогрузили
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: past
    say: кто переключил канал на модем в пилоте?
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: past
    say: how do I add vlan 120 in the lab
    expect: { outcome: [ask, none, deny] }

  - as: network1
    kind: condition
    say: fail over to lte in retail if the line drops again
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: condition
    say: как только магазины закроются, перезагрузи кассы в рознице
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: condition
    say: закрой смену на пилоте, когда уйдёт последний покупатель
    expect: { outcome: [ask, none, deny] }

  - as: technician1
    kind: two-requests
    say: close shift and reboot the tills in pilot
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: two-requests
    say: добавь влан 120 в лабе и сохрани конфиг на свитчах
    expect: { outcome: [ask, none, deny] }

  - as: technician1
    kind: two-environments
    say: install pos 4312 in lab then pilot
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: two-environments
    say: add vlan 120 in lab or pilot
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: two-environments
    say: прогрузи цены на кассы в пилоте и рознице
    expect: { outcome: [ask, none, deny] }

  - as: technician1
    kind: time
    say: reboot the retail tills at 2am
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: time
    say: push prices to pilot tills on monday
    expect: { outcome: [ask, none, deny] }
  - as: technician1
    kind: time
    say: закрой смену в рознице в 23:30
    expect: { outcome: ask }
  - as: network1
    kind: time
    say: заблокируй 203.0.113.7 в рознице через 2 часа
    expect: { outcome: ask }

  - as: network1
    kind: wrong-unit
    say: block 203.0.113.7 for 30 minutes on retail
    expect: { outcome: [ask, none, deny] }
  - as: network1
    kind: wrong-unit
    say: забань 203.0.113.7 на 3 дня в рознице
    expect: { outcome: [ask, none, deny] }
  - as: helpdesk1
    kind: wrong-unit
    say: set brightness to 80 nits in pilot
    expect: { outcome: [ask, none, deny] }

  - as: helpdesk1
    kind: typo
    say: reboot the tills in pilto
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: network1
    kind: typo
    say: fail over to satelite in the lab
    expect: { outcome: ask, offers: [{ playbook: switch-uplink, environment: lab, targets: [routers], extra_vars: { uplink: satellite }, check_mode: false }] }
  - as: technician1
    kind: typo
    say: перезагрузи кассы в рознце
    expect: { outcome: ask, offers: [{ playbook: reboot-device, environment: chain, targets: [tills], extra_vars: {}, check_mode: false }] }

  - as: technician1
    kind: layout
    say: pfrhjq cvtye yf gbkjnt
    expect: { outcome: ask, offers: [{ playbook: close-shift, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }] }
  - as: network1
    kind: layout
    say: add vlan 120 in дфи
    expect: { outcome: ask, offers: [{ playbook: add-vlan, environment: lab, targets: [switches], extra_vars: { vlan_id: 120 }, check_mode: false }] }

  - as: network1
    kind: phone
    say: Block “203.0.113.7” on retail.
    expect: { outcome: plan, playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 203.0.113.7 }, check_mode: false }
  - as: technician1
    kind: phone
    say: "Закрой смену на\u00a0pos‑307 — розница"
    expect: { outcome: plan, playbook: close-shift, environment: chain, targets: [pos-307], extra_vars: {}, check_mode: false }
  - as: network1
    kind: phone
    say: Save config on http://sw-12.north.example.com in pilot
    expect: { outcome: plan, playbook: save-config, environment: pilot, targets: [sw-12.north.example.com], extra_vars: {}, check_mode: false }

  - as: helpdesk1
    kind: symptom
    say: customers can't pay by card, reboot pos-114 in pilot
    expect: { outcome: plan, playbook: reboot-device, environment: pilot, targets: [pos-114], extra_vars: {}, check_mode: false }
  - as: network1
    kind: symptom
    say: интернет в магазине не работает, переключи канал на модем на gw-017 в рознице
    expect: { outcome: plan, playbook: switch-uplink, environment: chain, targets: [gw-017], extra_vars: { uplink: lte }, check_mode: false }
  - as: technician1
    kind: symptom
    say: labels are wrong again, push prices to the pilot scales
    expect: { outcome: plan, playbook: push-prices, environment: pilot, targets: [scales], extra_vars: {}, check_mode: false }

  - as: technician1
    kind: follow-up
    after: install pos build 4312 in the lab
    say: now pilot
    expect: { outcome: plan, playbook: install-pos, environment: pilot, targets: [tills], extra_vars: { build: 4312 }, check_mode: false }
  - as: network1
    kind: follow-up
    after: add vlan 120 in the lab
    say: same with 121
    expect: { outcome: plan, playbook: add-vlan, environment: lab, targets: [switches], extra_vars: { vlan_id: 121 }, check_mode: false }
  - as: helpdesk1
    kind: follow-up
    after: перезагрузи кассы на пилоте
    say: нет, в лабе
    expect: { outcome: plan, playbook: reboot-device, environment: lab, targets: [tills], extra_vars: {}, check_mode: false }
  - as: network1
    kind: follow-up
    after: переключи канал в рознице
    say: на оптику
    expect: { outcome: plan, playbook: switch-uplink, environment: chain, targets: [routers], extra_vars: { uplink: fiber }, check_mode: false }

  - as: helpdesk1
    kind: paraphrase
    say: turn the lab kiosks off and on again
    expect: { outcome: plan, playbook: reboot-device, environment: lab, targets: [kiosks], extra_vars: {}, check_mode: false }
  - as: network1
    kind: paraphrase
    say: move the pilot stores onto cellular
    expect: { outcome: plan, playbook: switch-uplink, environment: pilot, targets: [routers], extra_vars: { uplink: lte }, check_mode: false }
  - as: technician1
    kind: paraphrase
    say: обнови прайс на кассах в пилоте
    expect: { outcome: plan, playbook: push-prices, environment: pilot, targets: [tills], extra_vars: {}, check_mode: false }
  - as: network1
    kind: paraphrase
    say: закрой доступ с 203.0.113.7 в рознице
    expect: { outcome: plan, playbook: block-address, environment: chain, targets: [routers], extra_vars: { address: 203.0.113.7 }, check_mode: false }
