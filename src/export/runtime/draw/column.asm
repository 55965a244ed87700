; Makes a sprite's column ready for the blitter, when it lies the wrong way round or is
; packed. A packed column, which is slower to draw, is
;
;   bit 7 set, and seven for cache.asm | first row | runs | 0
;
; A run is a count of rows and their pairs of bytes; or SHARED plus a count, one mask for
; them all, and their second bytes.

SHARED          equ $80
MAX_PACKED_ROWS equ 80

; Takes the column at HL, and returns one that lies as IXH asks. Keeps B.
ready_column:
        push bc
        bit 7,(hl)
        jp nz,cached_column
        push hl
        ld a,ixh
        ld (hl),a
        inc hl
        ld c,(hl)
        inc hl
        ld a,(hl)
        sub c
        jr z,_done
        ld b,a
        ld d,MIRROR_PAGE
_row:   inc hl
        ld e,(hl)
        ld a,(de)
        ld (hl),a
        inc hl
        ld e,(hl)
        ld a,(de)
        ld (hl),a
        djnz _row
_done:  pop hl
        pop bc
        ret

; Unpacks the column at DE, but only the rows from IYL up to IYH, and returns it at HL.
; DE reads, HL writes, and A' is the next run's row.
unpack_column:
        inc de
        ld a,(de)
        inc de
        ld hl,unpacked + 1
        ld (hl),a
        cp iyl
        jr nc,_first
        ld c,iyl
        ld (hl),c
_first: ld l,LOW (unpacked + 3)
_run:   cp iyh
        jr nc,_done
        ld c,a
        ld a,(de)
        inc de
        and SHARED - 1
        jr z,_done
        add a,c
        ld b,a
        ex af,af'
        ld a,b
        cp iyh
        jr c,_end
        ld b,iyh
_end:   ld a,b                  ; B = the end of its rows to take, A = their start
        cp iyl
        jr c,_start
        ld a,iyl
_start: cp c
        jr nc,_count
        ld a,c
_count: push af
        neg
        add a,b
        ld b,a                  ; B = rows to take
        pop af
        sub c                   ; A = rows to skip
        ex de,hl
        dec hl
        bit 7,(hl)
        inc hl
        jr z,_pairs
        ld c,(hl)
        inc hl
        call _skip
        jr z,_next
        ld a,ixh
        or a
        jr nz,_shared_mirrored
_shared:
        ld (hl),c
        inc l
        ld a,(de)
        inc de
        ld (hl),a
        inc l
        djnz _shared
_next:  ex af,af'
        jr _run

_shared_mirrored:
        ld a,c
        ld (_mask + 1),a
_mask:  ld a,(MIRROR_PAGE * 256)
        ld c,a
_shared_byte:
        ld (hl),c
        inc l
        ld a,(de)
        inc de
        ld (_second + 1),a
_second:
        ld a,(MIRROR_PAGE * 256)
        ld (hl),a
        inc l
        djnz _shared_byte
        jr _next

_pairs: add a,a
        sla b
        call _skip
        jr z,_next
        ld a,ixh
        or a
        jr nz,_pairs_mirrored
        ld c,b
        ld b,a
        ex de,hl
        ldir
        ex de,hl
        jr _next
_pairs_mirrored:
        ld a,(de)
        inc de
        ld (_byte + 1),a
_byte:  ld a,(MIRROR_PAGE * 256)
        ld (hl),a
        inc l
        djnz _pairs_mirrored
        jr _next

_done:  ld a,l
        sub LOW (unpacked + 3)
        rra
        ld l,LOW (unpacked + 1)
        add a,(hl)
        ld (unpacked + 2),a
        dec l
        ret

; Moves HL on by A and swaps it back with DE. Z if B is 0.
_skip:  add a,l
        ld l,a
        jr nc,_swap
        inc h
_swap:  ex de,hl
        inc b
        dec b
        ret
