; A replay, which takes the place of the controls. It is pairs of bytes:
;
;   ticks, the input's low byte   |   0, its high byte from here on   |   0, FF: the end

replay:         dw 0            ; 0 for a game that is played
replay_ticks:   db 0
replay_input:   dw 0

; Replaces the input in HL, if there is a replay. Carry if it has ended.
follow_replay:
        ld a,(replay + 1)
        or a
        ret z
        ld a,(replay_ticks)
        or a
        jr nz,_tick
        ld hl,(replay)
_pair:  ld b,(hl)
        inc hl
        ld a,(hl)
        inc hl
        inc b
        djnz _run
        ld (replay_input + 1),a
        add a,1
        jr nc,_pair
        ret
_run:   ld (replay_input),a
        ld (replay),hl
        ld a,b
_tick:  dec a
        ld (replay_ticks),a
        ld hl,(replay_input)
        or a
        ret
