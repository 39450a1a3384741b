\* warehouses *\
Minimize
OBJ: 1848 rent_site0 + 1660 rent_site1 + 2156 rent_site2 + 1576 rent_site3
 + 2436 rent_site4 + 1516 rent_site5 + 2212 rent_site6 + 1512 rent_site7
 + 1744 rent_site8 + 2296 rent_site9 + 1626 supply_site0_shop0
 + 271 supply_site0_shop1 + 304 supply_site0_shop10 + 922 supply_site0_shop11
 + 205 supply_site0_shop12 + 206 supply_site0_shop13 + 800 supply_site0_shop14
 + 336 supply_site0_shop15 + 734 supply_site0_shop16 + 290 supply_site0_shop17
 + 573 supply_site0_shop18 + 502 supply_site0_shop19 + 1039 supply_site0_shop2
 + 208 supply_site0_shop20 + 683 supply_site0_shop21 + 436 supply_site0_shop22
 + 314 supply_site0_shop23 + 167 supply_site0_shop24 + 179 supply_site0_shop25
 + 883 supply_site0_shop26 + 675 supply_site0_shop27 + 292 supply_site0_shop28
 + 173 supply_site0_shop29 + 467 supply_site0_shop3 + 1592 supply_site0_shop4
 + 249 supply_site0_shop5 + 295 supply_site0_shop6 + 997 supply_site0_shop7
 + 57 supply_site0_shop8 + 87 supply_site0_shop9 + 64 supply_site1_shop0
 + 184 supply_site1_shop1 + 1171 supply_site1_shop10
 + 1021 supply_site1_shop11 + 354 supply_site1_shop12
 + 660 supply_site1_shop13 + 708 supply_site1_shop14 + 510 supply_site1_shop15
 + 1061 supply_site1_shop16 + 293 supply_site1_shop17
 + 1531 supply_site1_shop18 + 975 supply_site1_shop19
 + 1130 supply_site1_shop2 + 388 supply_site1_shop20 + 186 supply_site1_shop21
 + 484 supply_site1_shop22 + 593 supply_site1_shop23 + 338 supply_site1_shop24
 + 1101 supply_site1_shop25 + 879 supply_site1_shop26
 + 1188 supply_site1_shop27 + 97 supply_site1_shop28 + 283 supply_site1_shop29
 + 527 supply_site1_shop3 + 309 supply_site1_shop4 + 81 supply_site1_shop5
 + 501 supply_site1_shop6 + 1062 supply_site1_shop7 + 462 supply_site1_shop8
 + 340 supply_site1_shop9 + 1365 supply_site2_shop0 + 195 supply_site2_shop1
 + 112 supply_site2_shop10 + 778 supply_site2_shop11 + 157 supply_site2_shop12
 + 67 supply_site2_shop13 + 562 supply_site2_shop14 + 265 supply_site2_shop15
 + 542 supply_site2_shop16 + 236 supply_site2_shop17 + 338 supply_site2_shop18
 + 380 supply_site2_shop19 + 841 supply_site2_shop2 + 108 supply_site2_shop20
 + 544 supply_site2_shop21 + 303 supply_site2_shop22 + 221 supply_site2_shop23
 + 115 supply_site2_shop24 + 137 supply_site2_shop25 + 597 supply_site2_shop26
 + 363 supply_site2_shop27 + 227 supply_site2_shop28 + 136 supply_site2_shop29
 + 308 supply_site2_shop3 + 1285 supply_site2_shop4 + 194 supply_site2_shop5
 + 244 supply_site2_shop6 + 689 supply_site2_shop7 + 34 supply_site2_shop8
 + 59 supply_site2_shop9 + 971 supply_site3_shop0 + 86 supply_site3_shop1
 + 461 supply_site3_shop10 + 839 supply_site3_shop11 + 120 supply_site3_shop12
 + 230 supply_site3_shop13 + 360 supply_site3_shop14 + 323 supply_site3_shop15
 + 616 supply_site3_shop16 + 238 supply_site3_shop17 + 438 supply_site3_shop18
 + 543 supply_site3_shop19 + 873 supply_site3_shop2 + 71 supply_site3_shop20
 + 363 supply_site3_shop21 + 74 supply_site3_shop22 + 165 supply_site3_shop23
 + 94 supply_site3_shop24 + 434 supply_site3_shop25 + 357 supply_site3_shop26
 + 326 supply_site3_shop27 + 131 supply_site3_shop28 + 174 supply_site3_shop29
 + 206 supply_site3_shop3 + 795 supply_site3_shop4 + 109 supply_site3_shop5
 + 322 supply_site3_shop6 + 144 supply_site3_shop7 + 190 supply_site3_shop8
 + 158 supply_site3_shop9 + 1012 supply_site4_shop0 + 100 supply_site4_shop1
 + 274 supply_site4_shop10 + 543 supply_site4_shop11 + 181 supply_site4_shop12
 + 133 supply_site4_shop13 + 216 supply_site4_shop14 + 174 supply_site4_shop15
 + 291 supply_site4_shop16 + 150 supply_site4_shop17 + 538 supply_site4_shop18
 + 274 supply_site4_shop19 + 531 supply_site4_shop2 + 77 supply_site4_shop20
 + 346 supply_site4_shop21 + 231 supply_site4_shop22 + 260 supply_site4_shop23
 + 142 supply_site4_shop24 + 397 supply_site4_shop25 + 194 supply_site4_shop26
 + 82 supply_site4_shop27 + 143 supply_site4_shop28 + 93 supply_site4_shop29
 + 80 supply_site4_shop3 + 901 supply_site4_shop4 + 126 supply_site4_shop5
 + 184 supply_site4_shop6 + 498 supply_site4_shop7 + 151 supply_site4_shop8
 + 93 supply_site4_shop9 + 812 supply_site5_shop0 + 66 supply_site5_shop1
 + 633 supply_site5_shop10 + 908 supply_site5_shop11 + 148 supply_site5_shop12
 + 332 supply_site5_shop13 + 388 supply_site5_shop14 + 374 supply_site5_shop15
 + 725 supply_site5_shop16 + 256 supply_site5_shop17 + 656 supply_site5_shop18
 + 656 supply_site5_shop19 + 952 supply_site5_shop2 + 141 supply_site5_shop20
 + 305 supply_site5_shop21 + 89 supply_site5_shop22 + 231 supply_site5_shop23
 + 135 supply_site5_shop24 + 582 supply_site5_shop25 + 415 supply_site5_shop26
 + 513 supply_site5_shop27 + 98 supply_site5_shop28 + 204 supply_site5_shop29
 + 255 supply_site5_shop3 + 599 supply_site5_shop4 + 77 supply_site5_shop5
 + 373 supply_site5_shop6 + 162 supply_site5_shop7 + 253 supply_site5_shop8
 + 204 supply_site5_shop9 + 682 supply_site6_shop0 + 25 supply_site6_shop1
 + 586 supply_site6_shop10 + 611 supply_site6_shop11 + 216 supply_site6_shop12
 + 314 supply_site6_shop13 + 136 supply_site6_shop14 + 259 supply_site6_shop15
 + 477 supply_site6_shop16 + 161 supply_site6_shop17 + 820 supply_site6_shop18
 + 486 supply_site6_shop19 + 605 supply_site6_shop2 + 162 supply_site6_shop20
 + 173 supply_site6_shop21 + 232 supply_site6_shop22 + 334 supply_site6_shop23
 + 189 supply_site6_shop24 + 629 supply_site6_shop25 + 183 supply_site6_shop26
 + 445 supply_site6_shop27 + 62 supply_site6_shop28 + 144 supply_site6_shop29
 + 136 supply_site6_shop3 + 527 supply_site6_shop4 + 60 supply_site6_shop5
 + 271 supply_site6_shop6 + 482 supply_site6_shop7 + 257 supply_site6_shop8
 + 178 supply_site6_shop9 + 1385 supply_site7_shop0 + 218 supply_site7_shop1
 + 197 supply_site7_shop10 + 565 supply_site7_shop11 + 236 supply_site7_shop12
 + 153 supply_site7_shop13 + 572 supply_site7_shop14 + 171 supply_site7_shop15
 + 393 supply_site7_shop16 + 181 supply_site7_shop17 + 691 supply_site7_shop18
 + 210 supply_site7_shop19 + 630 supply_site7_shop2 + 183 supply_site7_shop20
 + 544 supply_site7_shop21 + 415 supply_site7_shop22 + 358 supply_site7_shop23
 + 193 supply_site7_shop24 + 337 supply_site7_shop25 + 637 supply_site7_shop26
 + 488 supply_site7_shop27 + 240 supply_site7_shop28 + 84 supply_site7_shop29
 + 326 supply_site7_shop3 + 1361 supply_site7_shop4 + 209 supply_site7_shop5
 + 140 supply_site7_shop6 + 931 supply_site7_shop7 + 104 supply_site7_shop8
 + 23 supply_site7_shop9 + 1435 supply_site8_shop0 + 213 supply_site8_shop1
 + 342 supply_site8_shop10 + 1014 supply_site8_shop11
 + 100 supply_site8_shop12 + 183 supply_site8_shop13 + 688 supply_site8_shop14
 + 378 supply_site8_shop15 + 776 supply_site8_shop16 + 306 supply_site8_shop17
 + 130 supply_site8_shop18 + 589 supply_site8_shop19 + 1107 supply_site8_shop2
 + 124 supply_site8_shop20 + 601 supply_site8_shop21 + 266 supply_site8_shop22
 + 130 supply_site8_shop23 + 63 supply_site8_shop24 + 120 supply_site8_shop25
 + 735 supply_site8_shop26 + 521 supply_site8_shop27 + 243 supply_site8_shop28
 + 198 supply_site8_shop29 + 394 supply_site8_shop3 + 1332 supply_site8_shop4
 + 204 supply_site8_shop5 + 352 supply_site8_shop6 + 626 supply_site8_shop7
 + 85 supply_site8_shop8 + 126 supply_site8_shop9 + 646 supply_site9_shop0
 + 16 supply_site9_shop1 + 650 supply_site9_shop10 + 740 supply_site9_shop11
 + 204 supply_site9_shop12 + 348 supply_site9_shop13 + 247 supply_site9_shop14
 + 317 supply_site9_shop15 + 604 supply_site9_shop16 + 201 supply_site9_shop17
 + 822 supply_site9_shop18 + 583 supply_site9_shop19 + 757 supply_site9_shop2
 + 170 supply_site9_shop20 + 183 supply_site9_shop21 + 198 supply_site9_shop22
 + 320 supply_site9_shop23 + 182 supply_site9_shop24 + 655 supply_site9_shop25
 + 291 supply_site9_shop26 + 516 supply_site9_shop27 + 50 supply_site9_shop28
 + 175 supply_site9_shop29 + 196 supply_site9_shop3 + 445 supply_site9_shop4
 + 45 supply_site9_shop5 + 324 supply_site9_shop6 + 405 supply_site9_shop7
 + 274 supply_site9_shop8 + 201 supply_site9_shop9
Subject To
rented_site0_shop0: - rent_site0 + supply_site0_shop0 <= 0
rented_site0_shop1: - rent_site0 + supply_site0_shop1 <= 0
rented_site0_shop10: - rent_site0 + supply_site0_shop10 <= 0
rented_site0_shop11: - rent_site0 + supply_site0_shop11 <= 0
rented_site0_shop12: - rent_site0 + supply_site0_shop12 <= 0
rented_site0_shop13: - rent_site0 + supply_site0_shop13 <= 0
rented_site0_shop14: - rent_site0 + supply_site0_shop14 <= 0
rented_site0_shop15: - rent_site0 + supply_site0_shop15 <= 0
rented_site0_shop16: - rent_site0 + supply_site0_shop16 <= 0
rented_site0_shop17: - rent_site0 + supply_site0_shop17 <= 0
rented_site0_shop18: - rent_site0 + supply_site0_shop18 <= 0
rented_site0_shop19: - rent_site0 + supply_site0_shop19 <= 0
rented_site0_shop2: - rent_site0 + supply_site0_shop2 <= 0
rented_site0_shop20: - rent_site0 + supply_site0_shop20 <= 0
rented_site0_shop21: - rent_site0 + supply_site0_shop21 <= 0
rented_site0_shop22: - rent_site0 + supply_site0_shop22 <= 0
rented_site0_shop23: - rent_site0 + supply_site0_shop23 <= 0
rented_site0_shop24: - rent_site0 + supply_site0_shop24 <= 0
rented_site0_shop25: - rent_site0 + supply_site0_shop25 <= 0
rented_site0_shop26: - rent_site0 + supply_site0_shop26 <= 0
rented_site0_shop27: - rent_site0 + supply_site0_shop27 <= 0
rented_site0_shop28: - rent_site0 + supply_site0_shop28 <= 0
rented_site0_shop29: - rent_site0 + supply_site0_shop29 <= 0
rented_site0_shop3: - rent_site0 + supply_site0_shop3 <= 0
rented_site0_shop4: - rent_site0 + supply_site0_shop4 <= 0
rented_site0_shop5: - rent_site0 + supply_site0_shop5 <= 0
rented_site0_shop6: - rent_site0 + supply_site0_shop6 <= 0
rented_site0_shop7: - rent_site0 + supply_site0_shop7 <= 0
rented_site0_shop8: - rent_site0 + supply_site0_shop8 <= 0
rented_site0_shop9: - rent_site0 + supply_site0_shop9 <= 0
rented_site1_shop0: - rent_site1 + supply_site1_shop0 <= 0
rented_site1_shop1: - rent_site1 + supply_site1_shop1 <= 0
rented_site1_shop10: - rent_site1 + supply_site1_shop10 <= 0
rented_site1_shop11: - rent_site1 + supply_site1_shop11 <= 0
rented_site1_shop12: - rent_site1 + supply_site1_shop12 <= 0
rented_site1_shop13: - rent_site1 + supply_site1_shop13 <= 0
rented_site1_shop14: - rent_site1 + supply_site1_shop14 <= 0
rented_site1_shop15: - rent_site1 + supply_site1_shop15 <= 0
rented_site1_shop16: - rent_site1 + supply_site1_shop16 <= 0
rented_site1_shop17: - rent_site1 + supply_site1_shop17 <= 0
rented_site1_shop18: - rent_site1 + supply_site1_shop18 <= 0
rented_site1_shop19: - rent_site1 + supply_site1_shop19 <= 0
rented_site1_shop2: - rent_site1 + supply_site1_shop2 <= 0
rented_site1_shop20: - rent_site1 + supply_site1_shop20 <= 0
rented_site1_shop21: - rent_site1 + supply_site1_shop21 <= 0
rented_site1_shop22: - rent_site1 + supply_site1_shop22 <= 0
rented_site1_shop23: - rent_site1 + supply_site1_shop23 <= 0
rented_site1_shop24: - rent_site1 + supply_site1_shop24 <= 0
rented_site1_shop25: - rent_site1 + supply_site1_shop25 <= 0
rented_site1_shop26: - rent_site1 + supply_site1_shop26 <= 0
rented_site1_shop27: - rent_site1 + supply_site1_shop27 <= 0
rented_site1_shop28: - rent_site1 + supply_site1_shop28 <= 0
rented_site1_shop29: - rent_site1 + supply_site1_shop29 <= 0
rented_site1_shop3: - rent_site1 + supply_site1_shop3 <= 0
rented_site1_shop4: - rent_site1 + supply_site1_shop4 <= 0
rented_site1_shop5: - rent_site1 + supply_site1_shop5 <= 0
rented_site1_shop6: - rent_site1 + supply_site1_shop6 <= 0
rented_site1_shop7: - rent_site1 + supply_site1_shop7 <= 0
rented_site1_shop8: - rent_site1 + supply_site1_shop8 <= 0
rented_site1_shop9: - rent_site1 + supply_site1_shop9 <= 0
rented_site2_shop0: - rent_site2 + supply_site2_shop0 <= 0
rented_site2_shop1: - rent_site2 + supply_site2_shop1 <= 0
rented_site2_shop10: - rent_site2 + supply_site2_shop10 <= 0
rented_site2_shop11: - rent_site2 + supply_site2_shop11 <= 0
rented_site2_shop12: - rent_site2 + supply_site2_shop12 <= 0
rented_site2_shop13: - rent_site2 + supply_site2_shop13 <= 0
rented_site2_shop14: - rent_site2 + supply_site2_shop14 <= 0
rented_site2_shop15: - rent_site2 + supply_site2_shop15 <= 0
rented_site2_shop16: - rent_site2 + supply_site2_shop16 <= 0
rented_site2_shop17: - rent_site2 + supply_site2_shop17 <= 0
rented_site2_shop18: - rent_site2 + supply_site2_shop18 <= 0
rented_site2_shop19: - rent_site2 + supply_site2_shop19 <= 0
rented_site2_shop2: - rent_site2 + supply_site2_shop2 <= 0
rented_site2_shop20: - rent_site2 + supply_site2_shop20 <= 0
rented_site2_shop21: - rent_site2 + supply_site2_shop21 <= 0
rented_site2_shop22: - rent_site2 + supply_site2_shop22 <= 0
rented_site2_shop23: - rent_site2 + supply_site2_shop23 <= 0
rented_site2_shop24: - rent_site2 + supply_site2_shop24 <= 0
rented_site2_shop25: - rent_site2 + supply_site2_shop25 <= 0
rented_site2_shop26: - rent_site2 + supply_site2_shop26 <= 0
rented_site2_shop27: - rent_site2 + supply_site2_shop27 <= 0
rented_site2_shop28: - rent_site2 + supply_site2_shop28 <= 0
rented_site2_shop29: - rent_site2 + supply_site2_shop29 <= 0
rented_site2_shop3: - rent_site2 + supply_site2_shop3 <= 0
rented_site2_shop4: - rent_site2 + supply_site2_shop4 <= 0
rented_site2_shop5: - rent_site2 + supply_site2_shop5 <= 0
rented_site2_shop6: - rent_site2 + supply_site2_shop6 <= 0
rented_site2_shop7: - rent_site2 + supply_site2_shop7 <= 0
rented_site2_shop8: - rent_site2 + supply_site2_shop8 <= 0
rented_site2_shop9: - rent_site2 + supply_site2_shop9 <= 0
rented_site3_shop0: - rent_site3 + supply_site3_shop0 <= 0
rented_site3_shop1: - rent_site3 + supply_site3_shop1 <= 0
rented_site3_shop10: - rent_site3 + supply_site3_shop10 <= 0
rented_site3_shop11: - rent_site3 + supply_site3_shop11 <= 0
rented_site3_shop12: - rent_site3 + supply_site3_shop12 <= 0
rented_site3_shop13: - rent_site3 + supply_site3_shop13 <= 0
rented_site3_shop14: - rent_site3 + supply_site3_shop14 <= 0
rented_site3_shop15: - rent_site3 + supply_site3_shop15 <= 0
rented_site3_shop16: - rent_site3 + supply_site3_shop16 <= 0
rented_site3_shop17: - rent_site3 + supply_site3_shop17 <= 0
rented_site3_shop18: - rent_site3 + supply_site3_shop18 <= 0
rented_site3_shop19: - rent_site3 + supply_site3_shop19 <= 0
rented_site3_shop2: - rent_site3 + supply_site3_shop2 <= 0
rented_site3_shop20: - rent_site3 + supply_site3_shop20 <= 0
rented_site3_shop21: - rent_site3 + supply_site3_shop21 <= 0
rented_site3_shop22: - rent_site3 + supply_site3_shop22 <= 0
rented_site3_shop23: - rent_site3 + supply_site3_shop23 <= 0
rented_site3_shop24: - rent_site3 + supply_site3_shop24 <= 0
rented_site3_shop25: - rent_site3 + supply_site3_shop25 <= 0
rented_site3_shop26: - rent_site3 + supply_site3_shop26 <= 0
rented_site3_shop27: - rent_site3 + supply_site3_shop27 <= 0
rented_site3_shop28: - rent_site3 + supply_site3_shop28 <= 0
rented_site3_shop29: - rent_site3 + supply_site3_shop29 <= 0
rented_site3_shop3: - rent_site3 + supply_site3_shop3 <= 0
rented_site3_shop4: - rent_site3 + supply_site3_shop4 <= 0
rented_site3_shop5: - rent_site3 + supply_site3_shop5 <= 0
rented_site3_shop6: - rent_site3 + supply_site3_shop6 <= 0
rented_site3_shop7: - rent_site3 + supply_site3_shop7 <= 0
rented_site3_shop8: - rent_site3 + supply_site3_shop8 <= 0
rented_site3_shop9: - rent_site3 + supply_site3_shop9 <= 0
rented_site4_shop0: - rent_site4 + supply_site4_shop0 <= 0
rented_site4_shop1: - rent_site4 + supply_site4_shop1 <= 0
rented_site4_shop10: - rent_site4 + supply_site4_shop10 <= 0
rented_site4_shop11: - rent_site4 + supply_site4_shop11 <= 0
rented_site4_shop12: - rent_site4 + supply_site4_shop12 <= 0
rented_site4_shop13: - rent_site4 + supply_site4_shop13 <= 0
rented_site4_shop14: - rent_site4 + supply_site4_shop14 <= 0
rented_site4_shop15: - rent_site4 + supply_site4_shop15 <= 0
rented_site4_shop16: - rent_site4 + supply_site4_shop16 <= 0
rented_site4_shop17: - rent_site4 + supply_site4_shop17 <= 0
rented_site4_shop18: - rent_site4 + supply_site4_shop18 <= 0
rented_site4_shop19: - rent_site4 + supply_site4_shop19 <= 0
rented_site4_shop2: - rent_site4 + supply_site4_shop2 <= 0
rented_site4_shop20: - rent_site4 + supply_site4_shop20 <= 0
rented_site4_shop21: - rent_site4 + supply_site4_shop21 <= 0
rented_site4_shop22: - rent_site4 + supply_site4_shop22 <= 0
rented_site4_shop23: - rent_site4 + supply_site4_shop23 <= 0
rented_site4_shop24: - rent_site4 + supply_site4_shop24 <= 0
rented_site4_shop25: - rent_site4 + supply_site4_shop25 <= 0
rented_site4_shop26: - rent_site4 + supply_site4_shop26 <= 0
rented_site4_shop27: - rent_site4 + supply_site4_shop27 <= 0
rented_site4_shop28: - rent_site4 + supply_site4_shop28 <= 0
rented_site4_shop29: - rent_site4 + supply_site4_shop29 <= 0
rented_site4_shop3: - rent_site4 + supply_site4_shop3 <= 0
rented_site4_shop4: - rent_site4 + supply_site4_shop4 <= 0
rented_site4_shop5: - rent_site4 + supply_site4_shop5 <= 0
rented_site4_shop6: - rent_site4 + supply_site4_shop6 <= 0
rented_site4_shop7: - rent_site4 + supply_site4_shop7 <= 0
rented_site4_shop8: - rent_site4 + supply_site4_shop8 <= 0
rented_site4_shop9: - rent_site4 + supply_site4_shop9 <= 0
rented_site5_shop0: - rent_site5 + supply_site5_shop0 <= 0
rented_site5_shop1: - rent_site5 + supply_site5_shop1 <= 0
rented_site5_shop10: - rent_site5 + supply_site5_shop10 <= 0
rented_site5_shop11: - rent_site5 + supply_site5_shop11 <= 0
rented_site5_shop12: - rent_site5 + supply_site5_shop12 <= 0
rented_site5_shop13: - rent_site5 + supply_site5_shop13 <= 0
rented_site5_shop14: - rent_site5 + supply_site5_shop14 <= 0
rented_site5_shop15: - rent_site5 + supply_site5_shop15 <= 0
rented_site5_shop16: - rent_site5 + supply_site5_shop16 <= 0
rented_site5_shop17: - rent_site5 + supply_site5_shop17 <= 0
rented_site5_shop18: - rent_site5 + supply_site5_shop18 <= 0
rented_site5_shop19: - rent_site5 + supply_site5_shop19 <= 0
rented_site5_shop2: - rent_site5 + supply_site5_shop2 <= 0
rented_site5_shop20: - rent_site5 + supply_site5_shop20 <= 0
rented_site5_shop21: - rent_site5 + supply_site5_shop21 <= 0
rented_site5_shop22: - rent_site5 + supply_site5_shop22 <= 0
rented_site5_shop23: - rent_site5 + supply_site5_shop23 <= 0
rented_site5_shop24: - rent_site5 + supply_site5_shop24 <= 0
rented_site5_shop25: - rent_site5 + supply_site5_shop25 <= 0
rented_site5_shop26: - rent_site5 + supply_site5_shop26 <= 0
rented_site5_shop27: - rent_site5 + supply_site5_shop27 <= 0
rented_site5_shop28: - rent_site5 + supply_site5_shop28 <= 0
rented_site5_shop29: - rent_site5 + supply_site5_shop29 <= 0
rented_site5_shop3: - rent_site5 + supply_site5_shop3 <= 0
rented_site5_shop4: - rent_site5 + supply_site5_shop4 <= 0
rented_site5_shop5: - rent_site5 + supply_site5_shop5 <= 0
rented_site5_shop6: - rent_site5 + supply_site5_shop6 <= 0
rented_site5_shop7: - rent_site5 + supply_site5_shop7 <= 0
rented_site5_shop8: - rent_site5 + supply_site5_shop8 <= 0
rented_site5_shop9: - rent_site5 + supply_site5_shop9 <= 0
rented_site6_shop0: - rent_site6 + supply_site6_shop0 <= 0
rented_site6_shop1: - rent_site6 + supply_site6_shop1 <= 0
rented_site6_shop10: - rent_site6 + supply_site6_shop10 <= 0
rented_site6_shop11: - rent_site6 + supply_site6_shop11 <= 0
rented_site6_shop12: - rent_site6 + supply_site6_shop12 <= 0
rented_site6_shop13: - rent_site6 + supply_site6_shop13 <= 0
rented_site6_shop14: - rent_site6 + supply_site6_shop14 <= 0
rented_site6_shop15: - rent_site6 + supply_site6_shop15 <= 0
rented_site6_shop16: - rent_site6 + supply_site6_shop16 <= 0
rented_site6_shop17: - rent_site6 + supply_site6_shop17 <= 0
rented_site6_shop18: - rent_site6 + supply_site6_shop18 <= 0
rented_site6_shop19: - rent_site6 + supply_site6_shop19 <= 0
rented_site6_shop2: - rent_site6 + supply_site6_shop2 <= 0
rented_site6_shop20: - rent_site6 + supply_site6_shop20 <= 0
rented_site6_shop21: - rent_site6 + supply_site6_shop21 <= 0
rented_site6_shop22: - rent_site6 + supply_site6_shop22 <= 0
rented_site6_shop23: - rent_site6 + supply_site6_shop23 <= 0
rented_site6_shop24: - rent_site6 + supply_site6_shop24 <= 0
rented_site6_shop25: - rent_site6 + supply_site6_shop25 <= 0
rented_site6_shop26: - rent_site6 + supply_site6_shop26 <= 0
rented_site6_shop27: - rent_site6 + supply_site6_shop27 <= 0
rented_site6_shop28: - rent_site6 + supply_site6_shop28 <= 0
rented_site6_shop29: - rent_site6 + supply_site6_shop29 <= 0
rented_site6_shop3: - rent_site6 + supply_site6_shop3 <= 0
rented_site6_shop4: - rent_site6 + supply_site6_shop4 <= 0
rented_site6_shop5: - rent_site6 + supply_site6_shop5 <= 0
rented_site6_shop6: - rent_site6 + supply_site6_shop6 <= 0
rented_site6_shop7: - rent_site6 + supply_site6_shop7 <= 0
rented_site6_shop8: - rent_site6 + supply_site6_shop8 <= 0
rented_site6_shop9: - rent_site6 + supply_site6_shop9 <= 0
rented_site7_shop0: - rent_site7 + supply_site7_shop0 <= 0
rented_site7_shop1: - rent_site7 + supply_site7_shop1 <= 0
rented_site7_shop10: - rent_site7 + supply_site7_shop10 <= 0
rented_site7_shop11: - rent_site7 + supply_site7_shop11 <= 0
rented_site7_shop12: - rent_site7 + supply_site7_shop12 <= 0
rented_site7_shop13: - rent_site7 + supply_site7_shop13 <= 0
rented_site7_shop14: - rent_site7 + supply_site7_shop14 <= 0
rented_site7_shop15: - rent_site7 + supply_site7_shop15 <= 0
rented_site7_shop16: - rent_site7 + supply_site7_shop16 <= 0
rented_site7_shop17: - rent_site7 + supply_site7_shop17 <= 0
rented_site7_shop18: - rent_site7 + supply_site7_shop18 <= 0
rented_site7_shop19: - rent_site7 + supply_site7_shop19 <= 0
rented_site7_shop2: - rent_site7 + supply_site7_shop2 <= 0
rented_site7_shop20: - rent_site7 + supply_site7_shop20 <= 0
rented_site7_shop21: - rent_site7 + supply_site7_shop21 <= 0
rented_site7_shop22: - rent_site7 + supply_site7_shop22 <= 0
rented_site7_shop23: - rent_site7 + supply_site7_shop23 <= 0
rented_site7_shop24: - rent_site7 + supply_site7_shop24 <= 0
rented_site7_shop25: - rent_site7 + supply_site7_shop25 <= 0
rented_site7_shop26: - rent_site7 + supply_site7_shop26 <= 0
rented_site7_shop27: - rent_site7 + supply_site7_shop27 <= 0
rented_site7_shop28: - rent_site7 + supply_site7_shop28 <= 0
rented_site7_shop29: - rent_site7 + supply_site7_shop29 <= 0
rented_site7_shop3: - rent_site7 + supply_site7_shop3 <= 0
rented_site7_shop4: - rent_site7 + supply_site7_shop4 <= 0
rented_site7_shop5: - rent_site7 + supply_site7_shop5 <= 0
rented_site7_shop6: - rent_site7 + supply_site7_shop6 <= 0
rented_site7_shop7: - rent_site7 + supply_site7_shop7 <= 0
rented_site7_shop8: - rent_site7 + supply_site7_shop8 <= 0
rented_site7_shop9: - rent_site7 + supply_site7_shop9 <= 0
rented_site8_shop0: - rent_site8 + supply_site8_shop0 <= 0
rented_site8_shop1: - rent_site8 + supply_site8_shop1 <= 0
rented_site8_shop10: - rent_site8 + supply_site8_shop10 <= 0
rented_site8_shop11: - rent_site8 + supply_site8_shop11 <= 0
rented_site8_shop12: - rent_site8 + supply_site8_shop12 <= 0
rented_site8_shop13: - rent_site8 + supply_site8_shop13 <= 0
rented_site8_shop14: - rent_site8 + supply_site8_shop14 <= 0
rented_site8_shop15: - rent_site8 + supply_site8_shop15 <= 0
rented_site8_shop16: - rent_site8 + supply_site8_shop16 <= 0
rented_site8_shop17: - rent_site8 + supply_site8_shop17 <= 0
rented_site8_shop18: - rent_site8 + supply_site8_shop18 <= 0
rented_site8_shop19: - rent_site8 + supply_site8_shop19 <= 0
rented_site8_shop2: - rent_site8 + supply_site8_shop2 <= 0
rented_site8_shop20: - rent_site8 + supply_site8_shop20 <= 0
rented_site8_shop21: - rent_site8 + supply_site8_shop21 <= 0
rented_site8_shop22: - rent_site8 + supply_site8_shop22 <= 0
rented_site8_shop23: - rent_site8 + supply_site8_shop23 <= 0
rented_site8_shop24: - rent_site8 + supply_site8_shop24 <= 0
rented_site8_shop25: - rent_site8 + supply_site8_shop25 <= 0
rented_site8_shop26: - rent_site8 + supply_site8_shop26 <= 0
rented_site8_shop27: - rent_site8 + supply_site8_shop27 <= 0
rented_site8_shop28: - rent_site8 + supply_site8_shop28 <= 0
rented_site8_shop29: - rent_site8 + supply_site8_shop29 <= 0
rented_site8_shop3: - rent_site8 + supply_site8_shop3 <= 0
rented_site8_shop4: - rent_site8 + supply_site8_shop4 <= 0
rented_site8_shop5: - rent_site8 + supply_site8_shop5 <= 0
rented_site8_shop6: - rent_site8 + supply_site8_shop6 <= 0
rented_site8_shop7: - rent_site8 + supply_site8_shop7 <= 0
rented_site8_shop8: - rent_site8 + supply_site8_shop8 <= 0
rented_site8_shop9: - rent_site8 + supply_site8_shop9 <= 0
rented_site9_shop0: - rent_site9 + supply_site9_shop0 <= 0
rented_site9_shop1: - rent_site9 + supply_site9_shop1 <= 0
rented_site9_shop10: - rent_site9 + supply_site9_shop10 <= 0
rented_site9_shop11: - rent_site9 + supply_site9_shop11 <= 0
rented_site9_shop12: - rent_site9 + supply_site9_shop12 <= 0
rented_site9_shop13: - rent_site9 + supply_site9_shop13 <= 0
rented_site9_shop14: - rent_site9 + supply_site9_shop14 <= 0
rented_site9_shop15: - rent_site9 + supply_site9_shop15 <= 0
rented_site9_shop16: - rent_site9 + supply_site9_shop16 <= 0
rented_site9_shop17: - rent_site9 + supply_site9_shop17 <= 0
rented_site9_shop18: - rent_site9 + supply_site9_shop18 <= 0
rented_site9_shop19: - rent_site9 + supply_site9_shop19 <= 0
rented_site9_shop2: - rent_site9 + supply_site9_shop2 <= 0
rented_site9_shop20: - rent_site9 + supply_site9_shop20 <= 0
rented_site9_shop21: - rent_site9 + supply_site9_shop21 <= 0
rented_site9_shop22: - rent_site9 + supply_site9_shop22 <= 0
rented_site9_shop23: - rent_site9 + supply_site9_shop23 <= 0
rented_site9_shop24: - rent_site9 + supply_site9_shop24 <= 0
rented_site9_shop25: - rent_site9 + supply_site9_shop25 <= 0
rented_site9_shop26: - rent_site9 + supply_site9_shop26 <= 0
rented_site9_shop27: - rent_site9 + supply_site9_shop27 <= 0
rented_site9_shop28: - rent_site9 + supply_site9_shop28 <= 0
rented_site9_shop29: - rent_site9 + supply_site9_shop29 <= 0
rented_site9_shop3: - rent_site9 + supply_site9_shop3 <= 0
rented_site9_shop4: - rent_site9 + supply_site9_shop4 <= 0
rented_site9_shop5: - rent_site9 + supply_site9_shop5 <= 0
rented_site9_shop6: - rent_site9 + supply_site9_shop6 <= 0
rented_site9_shop7: - rent_site9 + supply_site9_shop7 <= 0
rented_site9_shop8: - rent_site9 + supply_site9_shop8 <= 0
rented_site9_shop9: - rent_site9 + supply_site9_shop9 <= 0
room_site0: - 237 rent_site0 + 49 supply_site0_shop0 + 14 supply_site0_shop1
 + 46 supply_site0_shop10 + 51 supply_site0_shop11 + 13 supply_site0_shop12
 + 27 supply_site0_shop13 + 47 supply_site0_shop14 + 24 supply_site0_shop15
 + 53 supply_site0_shop16 + 16 supply_site0_shop17 + 58 supply_site0_shop18
 + 43 supply_site0_shop19 + 60 supply_site0_shop2 + 18 supply_site0_shop20
 + 27 supply_site0_shop21 + 25 supply_site0_shop22 + 23 supply_site0_shop23
 + 13 supply_site0_shop24 + 37 supply_site0_shop25 + 55 supply_site0_shop26
 + 58 supply_site0_shop27 + 12 supply_site0_shop28 + 13 supply_site0_shop29
 + 31 supply_site0_shop3 + 56 supply_site0_shop4 + 10 supply_site0_shop5
 + 22 supply_site0_shop6 + 57 supply_site0_shop7 + 16 supply_site0_shop8
 + 13 supply_site0_shop9 <= 0
room_site1: - 190 rent_site1 + 49 supply_site1_shop0 + 14 supply_site1_shop1
 + 46 supply_site1_shop10 + 51 supply_site1_shop11 + 13 supply_site1_shop12
 + 27 supply_site1_shop13 + 47 supply_site1_shop14 + 24 supply_site1_shop15
 + 53 supply_site1_shop16 + 16 supply_site1_shop17 + 58 supply_site1_shop18
 + 43 supply_site1_shop19 + 60 supply_site1_shop2 + 18 supply_site1_shop20
 + 27 supply_site1_shop21 + 25 supply_site1_shop22 + 23 supply_site1_shop23
 + 13 supply_site1_shop24 + 37 supply_site1_shop25 + 55 supply_site1_shop26
 + 58 supply_site1_shop27 + 12 supply_site1_shop28 + 13 supply_site1_shop29
 + 31 supply_site1_shop3 + 56 supply_site1_shop4 + 10 supply_site1_shop5
 + 22 supply_site1_shop6 + 57 supply_site1_shop7 + 16 supply_site1_shop8
 + 13 supply_site1_shop9 <= 0
room_site2: - 314 rent_site2 + 49 supply_site2_shop0 + 14 supply_site2_shop1
 + 46 supply_site2_shop10 + 51 supply_site2_shop11 + 13 supply_site2_shop12
 + 27 supply_site2_shop13 + 47 supply_site2_shop14 + 24 supply_site2_shop15
 + 53 supply_site2_shop16 + 16 supply_site2_shop17 + 58 supply_site2_shop18
 + 43 supply_site2_shop19 + 60 supply_site2_shop2 + 18 supply_site2_shop20
 + 27 supply_site2_shop21 + 25 supply_site2_shop22 + 23 supply_site2_shop23
 + 13 supply_site2_shop24 + 37 supply_site2_shop25 + 55 supply_site2_shop26
 + 58 supply_site2_shop27 + 12 supply_site2_shop28 + 13 supply_site2_shop29
 + 31 supply_site2_shop3 + 56 supply_site2_shop4 + 10 supply_site2_shop5
 + 22 supply_site2_shop6 + 57 supply_site2_shop7 + 16 supply_site2_shop8
 + 13 supply_site2_shop9 <= 0
room_site3: - 169 rent_site3 + 49 supply_site3_shop0 + 14 supply_site3_shop1
 + 46 supply_site3_shop10 + 51 supply_site3_shop11 + 13 supply_site3_shop12
 + 27 supply_site3_shop13 + 47 supply_site3_shop14 + 24 supply_site3_shop15
 + 53 supply_site3_shop16 + 16 supply_site3_shop17 + 58 supply_site3_shop18
 + 43 supply_site3_shop19 + 60 supply_site3_shop2 + 18 supply_site3_shop20
 + 27 supply_site3_shop21 + 25 supply_site3_shop22 + 23 supply_site3_shop23
 + 13 supply_site3_shop24 + 37 supply_site3_shop25 + 55 supply_site3_shop26
 + 58 supply_site3_shop27 + 12 supply_site3_shop28 + 13 supply_site3_shop29
 + 31 supply_site3_shop3 + 56 supply_site3_shop4 + 10 supply_site3_shop5
 + 22 supply_site3_shop6 + 57 supply_site3_shop7 + 16 supply_site3_shop8
 + 13 supply_site3_shop9 <= 0
room_site4: - 384 rent_site4 + 49 supply_site4_shop0 + 14 supply_site4_shop1
 + 46 supply_site4_shop10 + 51 supply_site4_shop11 + 13 supply_site4_shop12
 + 27 supply_site4_shop13 + 47 supply_site4_shop14 + 24 supply_site4_shop15
 + 53 supply_site4_shop16 + 16 supply_site4_shop17 + 58 supply_site4_shop18
 + 43 supply_site4_shop19 + 60 supply_site4_shop2 + 18 supply_site4_shop20
 + 27 supply_site4_shop21 + 25 supply_site4_shop22 + 23 supply_site4_shop23
 + 13 supply_site4_shop24 + 37 supply_site4_shop25 + 55 supply_site4_shop26
 + 58 supply_site4_shop27 + 12 supply_site4_shop28 + 13 supply_site4_shop29
 + 31 supply_site4_shop3 + 56 supply_site4_shop4 + 10 supply_site4_shop5
 + 22 supply_site4_shop6 + 57 supply_site4_shop7 + 16 supply_site4_shop8
 + 13 supply_site4_shop9 <= 0
room_site5: - 154 rent_site5 + 49 supply_site5_shop0 + 14 supply_site5_shop1
 + 46 supply_site5_shop10 + 51 supply_site5_shop11 + 13 supply_site5_shop12
 + 27 supply_site5_shop13 + 47 supply_site5_shop14 + 24 supply_site5_shop15
 + 53 supply_site5_shop16 + 16 supply_site5_shop17 + 58 supply_site5_shop18
 + 43 supply_site5_shop19 + 60 supply_site5_shop2 + 18 supply_site5_shop20
 + 27 supply_site5_shop21 + 25 supply_site5_shop22 + 23 supply_site5_shop23
 + 13 supply_site5_shop24 + 37 supply_site5_shop25 + 55 supply_site5_shop26
 + 58 supply_site5_shop27 + 12 supply_site5_shop28 + 13 supply_site5_shop29
 + 31 supply_site5_shop3 + 56 supply_site5_shop4 + 10 supply_site5_shop5
 + 22 supply_site5_shop6 + 57 supply_site5_shop7 + 16 supply_site5_shop8
 + 13 supply_site5_shop9 <= 0
room_site6: - 328 rent_site6 + 49 supply_site6_shop0 + 14 supply_site6_shop1
 + 46 supply_site6_shop10 + 51 supply_site6_shop11 + 13 supply_site6_shop12
 + 27 supply_site6_shop13 + 47 supply_site6_shop14 + 24 supply_site6_shop15
 + 53 supply_site6_shop16 + 16 supply_site6_shop17 + 58 supply_site6_shop18
 + 43 supply_site6_shop19 + 60 supply_site6_shop2 + 18 supply_site6_shop20
 + 27 supply_site6_shop21 + 25 supply_site6_shop22 + 23 supply_site6_shop23
 + 13 supply_site6_shop24 + 37 supply_site6_shop25 + 55 supply_site6_shop26
 + 58 supply_site6_shop27 + 12 supply_site6_shop28 + 13 supply_site6_shop29
 + 31 supply_site6_shop3 + 56 supply_site6_shop4 + 10 supply_site6_shop5
 + 22 supply_site6_shop6 + 57 supply_site6_shop7 + 16 supply_site6_shop8
 + 13 supply_site6_shop9 <= 0
room_site7: - 153 rent_site7 + 49 supply_site7_shop0 + 14 supply_site7_shop1
 + 46 supply_site7_shop10 + 51 supply_site7_shop11 + 13 supply_site7_shop12
 + 27 supply_site7_shop13 + 47 supply_site7_shop14 + 24 supply_site7_shop15
 + 53 supply_site7_shop16 + 16 supply_site7_shop17 + 58 supply_site7_shop18
 + 43 supply_site7_shop19 + 60 supply_site7_shop2 + 18 supply_site7_shop20
 + 27 supply_site7_shop21 + 25 supply_site7_shop22 + 23 supply_site7_shop23
 + 13 supply_site7_shop24 + 37 supply_site7_shop25 + 55 supply_site7_shop26
 + 58 supply_site7_shop27 + 12 supply_site7_shop28 + 13 supply_site7_shop29
 + 31 supply_site7_shop3 + 56 supply_site7_shop4 + 10 supply_site7_shop5
 + 22 supply_site7_shop6 + 57 supply_site7_shop7 + 16 supply_site7_shop8
 + 13 supply_site7_shop9 <= 0
room_site8: - 211 rent_site8 + 49 supply_site8_shop0 + 14 supply_site8_shop1
 + 46 supply_site8_shop10 + 51 supply_site8_shop11 + 13 supply_site8_shop12
 + 27 supply_site8_shop13 + 47 supply_site8_shop14 + 24 supply_site8_shop15
 + 53 supply_site8_shop16 + 16 supply_site8_shop17 + 58 supply_site8_shop18
 + 43 supply_site8_shop19 + 60 supply_site8_shop2 + 18 supply_site8_shop20
 + 27 supply_site8_shop21 + 25 supply_site8_shop22 + 23 supply_site8_shop23
 + 13 supply_site8_shop24 + 37 supply_site8_shop25 + 55 supply_site8_shop26
 + 58 supply_site8_shop27 + 12 supply_site8_shop28 + 13 supply_site8_shop29
 + 31 supply_site8_shop3 + 56 supply_site8_shop4 + 10 supply_site8_shop5
 + 22 supply_site8_shop6 + 57 supply_site8_shop7 + 16 supply_site8_shop8
 + 13 supply_site8_shop9 <= 0
room_site9: - 349 rent_site9 + 49 supply_site9_shop0 + 14 supply_site9_shop1
 + 46 supply_site9_shop10 + 51 supply_site9_shop11 + 13 supply_site9_shop12
 + 27 supply_site9_shop13 + 47 supply_site9_shop14 + 24 supply_site9_shop15
 + 53 supply_site9_shop16 + 16 supply_site9_shop17 + 58 supply_site9_shop18
 + 43 supply_site9_shop19 + 60 supply_site9_shop2 + 18 supply_site9_shop20
 + 27 supply_site9_shop21 + 25 supply_site9_shop22 + 23 supply_site9_shop23
 + 13 supply_site9_shop24 + 37 supply_site9_shop25 + 55 supply_site9_shop26
 + 58 supply_site9_shop27 + 12 supply_site9_shop28 + 13 supply_site9_shop29
 + 31 supply_site9_shop3 + 56 supply_site9_shop4 + 10 supply_site9_shop5
 + 22 supply_site9_shop6 + 57 supply_site9_shop7 + 16 supply_site9_shop8
 + 13 supply_site9_shop9 <= 0
served_shop0: supply_site0_shop0 + supply_site1_shop0 + supply_site2_shop0
 + supply_site3_shop0 + supply_site4_shop0 + supply_site5_shop0
 + supply_site6_shop0 + supply_site7_shop0 + supply_site8_shop0
 + supply_site9_shop0 = 1
served_shop1: supply_site0_shop1 + supply_site1_shop1 + supply_site2_shop1
 + supply_site3_shop1 + supply_site4_shop1 + supply_site5_shop1
 + supply_site6_shop1 + supply_site7_shop1 + supply_site8_shop1
 + supply_site9_shop1 = 1
served_shop10: supply_site0_shop10 + supply_site1_shop10 + supply_site2_shop10
 + supply_site3_shop10 + supply_site4_shop10 + supply_site5_shop10
 + supply_site6_shop10 + supply_site7_shop10 + supply_site8_shop10
 + supply_site9_shop10 = 1
served_shop11: supply_site0_shop11 + supply_site1_shop11 + supply_site2_shop11
 + supply_site3_shop11 + supply_site4_shop11 + supply_site5_shop11
 + supply_site6_shop11 + supply_site7_shop11 + supply_site8_shop11
 + supply_site9_shop11 = 1
served_shop12: supply_site0_shop12 + supply_site1_shop12 + supply_site2_shop12
 + supply_site3_shop12 + supply_site4_shop12 + supply_site5_shop12
 + supply_site6_shop12 + supply_site7_shop12 + supply_site8_shop12
 + supply_site9_shop12 = 1
served_shop13: supply_site0_shop13 + supply_site1_shop13 + supply_site2_shop13
 + supply_site3_shop13 + supply_site4_shop13 + supply_site5_shop13
 + supply_site6_shop13 + supply_site7_shop13 + supply_site8_shop13
 + supply_site9_shop13 = 1
served_shop14: supply_site0_shop14 + supply_site1_shop14 + supply_site2_shop14
 + supply_site3_shop14 + supply_site4_shop14 + supply_site5_shop14
 + supply_site6_shop14 + supply_site7_shop14 + supply_site8_shop14
 + supply_site9_shop14 = 1
served_shop15: supply_site0_shop15 + supply_site1_shop15 + supply_site2_shop15
 + supply_site3_shop15 + supply_site4_shop15 + supply_site5_shop15
 + supply_site6_shop15 + supply_site7_shop15 + supply_site8_shop15
 + supply_site9_shop15 = 1
served_shop16: supply_site0_shop16 + supply_site1_shop16 + supply_site2_shop16
 + supply_site3_shop16 + supply_site4_shop16 + supply_site5_shop16
 + supply_site6_shop16 + supply_site7_shop16 + supply_site8_shop16
 + supply_site9_shop16 = 1
served_shop17: supply_site0_shop17 + supply_site1_shop17 + supply_site2_shop17
 + supply_site3_shop17 + supply_site4_shop17 + supply_site5_shop17
 + supply_site6_shop17 + supply_site7_shop17 + supply_site8_shop17
 + supply_site9_shop17 = 1
served_shop18: supply_site0_shop18 + supply_site1_shop18 + supply_site2_shop18
 + supply_site3_shop18 + supply_site4_shop18 + supply_site5_shop18
 + supply_site6_shop18 + supply_site7_shop18 + supply_site8_shop18
 + supply_site9_shop18 = 1
served_shop19: supply_site0_shop19 + supply_site1_shop19 + supply_site2_shop19
 + supply_site3_shop19 + supply_site4_shop19 + supply_site5_shop19
 + supply_site6_shop19 + supply_site7_shop19 + supply_site8_shop19
 + supply_site9_shop19 = 1
served_shop2: supply_site0_shop2 + supply_site1_shop2 + supply_site2_shop2
 + supply_site3_shop2 + supply_site4_shop2 + supply_site5_shop2
 + supply_site6_shop2 + supply_site7_shop2 + supply_site8_shop2
 + supply_site9_shop2 = 1
served_shop20: supply_site0_shop20 + supply_site1_shop20 + supply_site2_shop20
 + supply_site3_shop20 + supply_site4_shop20 + supply_site5_shop20
 + supply_site6_shop20 + supply_site7_shop20 + supply_site8_shop20
 + supply_site9_shop20 = 1
served_shop21: supply_site0_shop21 + supply_site1_shop21 + supply_site2_shop21
 + supply_site3_shop21 + supply_site4_shop21 + supply_site5_shop21
 + supply_site6_shop21 + supply_site7_shop21 + supply_site8_shop21
 + supply_site9_shop21 = 1
served_shop22: supply_site0_shop22 + supply_site1_shop22 + supply_site2_shop22
 + supply_site3_shop22 + supply_site4_shop22 + supply_site5_shop22
 + supply_site6_shop22 + supply_site7_shop22 + supply_site8_shop22
 + supply_site9_shop22 = 1
served_shop23: supply_site0_shop23 + supply_site1_shop23 + supply_site2_shop23
 + supply_site3_shop23 + supply_site4_shop23 + supply_site5_shop23
 + supply_site6_shop23 + supply_site7_shop23 + supply_site8_shop23
 + supply_site9_shop23 = 1
served_shop24: supply_site0_shop24 + supply_site1_shop24 + supply_site2_shop24
 + supply_site3_shop24 + supply_site4_shop24 + supply_site5_shop24
 + supply_site6_shop24 + supply_site7_shop24 + supply_site8_shop24
 + supply_site9_shop24 = 1
served_shop25: supply_site0_shop25 + supply_site1_shop25 + supply_site2_shop25
 + supply_site3_shop25 + supply_site4_shop25 + supply_site5_shop25
 + supply_site6_shop25 + supply_site7_shop25 + supply_site8_shop25
 + supply_site9_shop25 = 1
served_shop26: supply_site0_shop26 + supply_site1_shop26 + supply_site2_shop26
 + supply_site3_shop26 + supply_site4_shop26 + supply_site5_shop26
 + supply_site6_shop26 + supply_site7_shop26 + supply_site8_shop26
 + supply_site9_shop26 = 1
served_shop27: supply_site0_shop27 + supply_site1_shop27 + supply_site2_shop27
 + supply_site3_shop27 + supply_site4_shop27 + supply_site5_shop27
 + supply_site6_shop27 + supply_site7_shop27 + supply_site8_shop27
 + supply_site9_shop27 = 1
served_shop28: supply_site0_shop28 + supply_site1_shop28 + supply_site2_shop28
 + supply_site3_shop28 + supply_site4_shop28 + supply_site5_shop28
 + supply_site6_shop28 + supply_site7_shop28 + supply_site8_shop28
 + supply_site9_shop28 = 1
served_shop29: supply_site0_shop29 + supply_site1_shop29 + supply_site2_shop29
 + supply_site3_shop29 + supply_site4_shop29 + supply_site5_shop29
 + supply_site6_shop29 + supply_site7_shop29 + supply_site8_shop29
 + supply_site9_shop29 = 1
served_shop3: supply_site0_shop3 + supply_site1_shop3 + supply_site2_shop3
 + supply_site3_shop3 + supply_site4_shop3 + supply_site5_shop3
 + supply_site6_shop3 + supply_site7_shop3 + supply_site8_shop3
 + supply_site9_shop3 = 1
served_shop4: supply_site0_shop4 + supply_site1_shop4 + supply_site2_shop4
 + supply_site3_shop4 + supply_site4_shop4 + supply_site5_shop4
 + supply_site6_shop4 + supply_site7_shop4 + supply_site8_shop4
 + supply_site9_shop4 = 1
served_shop5: supply_site0_shop5 + supply_site1_shop5 + supply_site2_shop5
 + supply_site3_shop5 + supply_site4_shop5 + supply_site5_shop5
 + supply_site6_shop5 + supply_site7_shop5 + supply_site8_shop5
 + supply_site9_shop5 = 1
served_shop6: supply_site0_shop6 + supply_site1_shop6 + supply_site2_shop6
 + supply_site3_shop6 + supply_site4_shop6 + supply_site5_shop6
 + supply_site6_shop6 + supply_site7_shop6 + supply_site8_shop6
 + supply_site9_shop6 = 1
served_shop7: supply_site0_shop7 + supply_site1_shop7 + supply_site2_shop7
 + supply_site3_shop7 + supply_site4_shop7 + supply_site5_shop7
 + supply_site6_shop7 + supply_site7_shop7 + supply_site8_shop7
 + supply_site9_shop7 = 1
served_shop8: supply_site0_shop8 + supply_site1_shop8 + supply_site2_shop8
 + supply_site3_shop8 + supply_site4_shop8 + supply_site5_shop8
 + supply_site6_shop8 + supply_site7_shop8 + supply_site8_shop8
 + supply_site9_shop8 = 1
served_shop9: supply_site0_shop9 + supply_site1_shop9 + supply_site2_shop9
 + supply_site3_shop9 + supply_site4_shop9 + supply_site5_shop9
 + supply_site6_shop9 + supply_site7_shop9 + supply_site8_shop9
 + supply_site9_shop9 = 1
Binaries
rent_site0
rent_site1
rent_site2
rent_site3
rent_site4
rent_site5
rent_site6
rent_site7
rent_site8
rent_site9
supply_site0_shop0
supply_site0_shop1
supply_site0_shop10
supply_site0_shop11
supply_site0_shop12
supply_site0_shop13
supply_site0_shop14
supply_site0_shop15
supply_site0_shop16
supply_site0_shop17
supply_site0_shop18
supply_site0_shop19
supply_site0_shop2
supply_site0_shop20
supply_site0_shop21
supply_site0_shop22
supply_site0_shop23
supply_site0_shop24
supply_site0_shop25
supply_site0_shop26
supply_site0_shop27
supply_site0_shop28
supply_site0_shop29
supply_site0_shop3
supply_site0_shop4
supply_site0_shop5
supply_site0_shop6
supply_site0_shop7
supply_site0_shop8
supply_site0_shop9
supply_site1_shop0
supply_site1_shop1
supply_site1_shop10
supply_site1_shop11
supply_site1_shop12
supply_site1_shop13
supply_site1_shop14
supply_site1_shop15
supply_site1_shop16
supply_site1_shop17
supply_site1_shop18
supply_site1_shop19
supply_site1_shop2
supply_site1_shop20
supply_site1_shop21
supply_site1_shop22
supply_site1_shop23
supply_site1_shop24
supply_site1_shop25
supply_site1_shop26
supply_site1_shop27
supply_site1_shop28
supply_site1_shop29
supply_site1_shop3
supply_site1_shop4
supply_site1_shop5
supply_site1_shop6
supply_site1_shop7
supply_site1_shop8
supply_site1_shop9
supply_site2_shop0
supply_site2_shop1
supply_site2_shop10
supply_site2_shop11
supply_site2_shop12
supply_site2_shop13
supply_site2_shop14
supply_site2_shop15
supply_site2_shop16
supply_site2_shop17
supply_site2_shop18
supply_site2_shop19
supply_site2_shop2
supply_site2_shop20
supply_site2_shop21
supply_site2_shop22
supply_site2_shop23
supply_site2_shop24
supply_site2_shop25
supply_site2_shop26
supply_site2_shop27
supply_site2_shop28
supply_site2_shop29
supply_site2_shop3
supply_site2_shop4
supply_site2_shop5
supply_site2_shop6
supply_site2_shop7
supply_site2_shop8
supply_site2_shop9
supply_site3_shop0
supply_site3_shop1
supply_site3_shop10
supply_site3_shop11
supply_site3_shop12
supply_site3_shop13
supply_site3_shop14
supply_site3_shop15
supply_site3_shop16
supply_site3_shop17
supply_site3_shop18
supply_site3_shop19
supply_site3_shop2
supply_site3_shop20
supply_site3_shop21
supply_site3_shop22
supply_site3_shop23
supply_site3_shop24
supply_site3_shop25
supply_site3_shop26
supply_site3_shop27
supply_site3_shop28
supply_site3_shop29
supply_site3_shop3
supply_site3_shop4
supply_site3_shop5
supply_site3_shop6
supply_site3_shop7
supply_site3_shop8
supply_site3_shop9
supply_site4_shop0
supply_site4_shop1
supply_site4_shop10
supply_site4_shop11
supply_site4_shop12
supply_site4_shop13
supply_site4_shop14
supply_site4_shop15
supply_site4_shop16
supply_site4_shop17
supply_site4_shop18
supply_site4_shop19
supply_site4_shop2
supply_site4_shop20
supply_site4_shop21
supply_site4_shop22
supply_site4_shop23
supply_site4_shop24
supply_site4_shop25
supply_site4_shop26
supply_site4_shop27
supply_site4_shop28
supply_site4_shop29
supply_site4_shop3
supply_site4_shop4
supply_site4_shop5
supply_site4_shop6
supply_site4_shop7
supply_site4_shop8
supply_site4_shop9
supply_site5_shop0
supply_site5_shop1
supply_site5_shop10
supply_site5_shop11
supply_site5_shop12
supply_site5_shop13
supply_site5_shop14
supply_site5_shop15
supply_site5_shop16
supply_site5_shop17
supply_site5_shop18
supply_site5_shop19
supply_site5_shop2
supply_site5_shop20
supply_site5_shop21
supply_site5_shop22
supply_site5_shop23
supply_site5_shop24
supply_site5_shop25
supply_site5_shop26
supply_site5_shop27
supply_site5_shop28
supply_site5_shop29
supply_site5_shop3
supply_site5_shop4
supply_site5_shop5
supply_site5_shop6
supply_site5_shop7
supply_site5_shop8
supply_site5_shop9
supply_site6_shop0
supply_site6_shop1
supply_site6_shop10
supply_site6_shop11
supply_site6_shop12
supply_site6_shop13
supply_site6_shop14
supply_site6_shop15
supply_site6_shop16
supply_site6_shop17
supply_site6_shop18
supply_site6_shop19
supply_site6_shop2
supply_site6_shop20
supply_site6_shop21
supply_site6_shop22
supply_site6_shop23
supply_site6_shop24
supply_site6_shop25
supply_site6_shop26
supply_site6_shop27
supply_site6_shop28
supply_site6_shop29
supply_site6_shop3
supply_site6_shop4
supply_site6_shop5
supply_site6_shop6
supply_site6_shop7
supply_site6_shop8
supply_site6_shop9
supply_site7_shop0
supply_site7_shop1
supply_site7_shop10
supply_site7_shop11
supply_site7_shop12
supply_site7_shop13
supply_site7_shop14
supply_site7_shop15
supply_site7_shop16
supply_site7_shop17
supply_site7_shop18
supply_site7_shop19
supply_site7_shop2
supply_site7_shop20
supply_site7_shop21
supply_site7_shop22
supply_site7_shop23
supply_site7_shop24
supply_site7_shop25
supply_site7_shop26
supply_site7_shop27
supply_site7_shop28
supply_site7_shop29
supply_site7_shop3
supply_site7_shop4
supply_site7_shop5
supply_site7_shop6
supply_site7_shop7
supply_site7_shop8
supply_site7_shop9
supply_site8_shop0
supply_site8_shop1
supply_site8_shop10
supply_site8_shop11
supply_site8_shop12
supply_site8_shop13
supply_site8_shop14
supply_site8_shop15
supply_site8_shop16
supply_site8_shop17
supply_site8_shop18
supply_site8_shop19
supply_site8_shop2
supply_site8_shop20
supply_site8_shop21
supply_site8_shop22
supply_site8_shop23
supply_site8_shop24
supply_site8_shop25
supply_site8_shop26
supply_site8_shop27
supply_site8_shop28
supply_site8_shop29
supply_site8_shop3
supply_site8_shop4
supply_site8_shop5
supply_site8_shop6
supply_site8_shop7
supply_site8_shop8
supply_site8_shop9
supply_site9_shop0
supply_site9_shop1
supply_site9_shop10
supply_site9_shop11
supply_site9_shop12
supply_site9_shop13
supply_site9_shop14
supply_site9_shop15
supply_site9_shop16
supply_site9_shop17
supply_site9_shop18
supply_site9_shop19
supply_site9_shop2
supply_site9_shop20
supply_site9_shop21
supply_site9_shop22
supply_site9_shop23
supply_site9_shop24
supply_site9_shop25
supply_site9_shop26
supply_site9_shop27
supply_site9_shop28
supply_site9_shop29
supply_site9_shop3
supply_site9_shop4
supply_site9_shop5
supply_site9_shop6
supply_site9_shop7
supply_site9_shop8
supply_site9_shop9
End
