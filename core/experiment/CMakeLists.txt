tilescope_module(
    SOURCES
        comparison.cpp
        examples.cpp
        experiment.cpp
        experiment_file.cpp
        experiment_text.cpp
        scores.cpp
        study.cpp
        totals.cpp
        trace_file.cpp
        wording.cpp
        outcome/checked_arrays.cpp
        outcome/prediction.cpp
        outcome/report.cpp
        outcome/roofline.cpp
    USES core_base core_ir core_analysis core_parse core_machine core_schedule core_model
)
